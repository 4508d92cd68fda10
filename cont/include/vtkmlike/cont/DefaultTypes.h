// The lists that CastAndCall tries.
#pragma once

#include <vtkmlike/TypeList.h>
#include <vtkmlike/cont/CellSetList.h>
#include <vtkmlike/cont/StorageList.h>

#define VTKMLIKE_DEFAULT_TYPE_LIST ::vtkmlike::TypeListCommon
#define VTKMLIKE_DEFAULT_STORAGE_LIST ::vtkmlike::cont::StorageListCommon
#define VTKMLIKE_DEFAULT_CELL_SET_LIST ::vtkmlike::cont::CellSetListCommon
#define VTKMLIKE_DEFAULT_CELL_SET_LIST_STRUCTURED ::vtkmlike::cont::CellSetListStructured
#define VTKMLIKE_DEFAULT_CELL_SET_LIST_UNSTRUCTURED ::vtkmlike::cont::CellSetListUnstructured
