// VTK-m's spellings of static_assert.
#pragma once

#define VTKMLIKE_STATIC_ASSERT(...) static_assert(__VA_ARGS__)
#define VTKMLIKE_STATIC_ASSERT_MSG(condition, message) static_assert(condition, message)
