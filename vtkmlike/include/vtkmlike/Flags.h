#pragma once

namespace vtkmlike
{

/// Whether values are copied (when making an array) or kept (when resizing one).
enum class CopyFlag
{
  Off,
  On
};

} // namespace vtkmlike
