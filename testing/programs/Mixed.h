// One program made of files that were built for different devices, by different compilers.
#pragma once

#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/WorkletMapField.h>

#include <map>

/// Shared by all the files, so that their instantiations would collide if they had the same names.
struct AddOne : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldInOut);
  VTKMLIKE_EXEC void operator()(int& value) const { ++value; }
};

/// Adds one with the invoker, and returns the name of the device that it used.
using Part = std::string (*)(const vtkmlike::cont::Invoker&, const vtkmlike::cont::ArrayHandle<int>&);

std::map<std::string, Part>& GetParts();
