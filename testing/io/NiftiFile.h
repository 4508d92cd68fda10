// NIfTI headers, made from the offsets in the standard and without nifticlib.
#pragma once

#include "Files.h"

namespace testing
{

struct NiftiFile
{
  int Version = 1;
  bool IsBigEndian = false;
  bool IsPair = false;
  std::vector<double> Dim{ 3, 2, 1, 2 };
  /// Int16.
  double Datatype = 4;
  std::vector<double> Pixdim{ 1, 2, 3, 4 };
  double Offset = 0;
  std::vector<double> SlopeAndIntercept{};
  /// The quaternion's b, c and d, and the origin.
  std::vector<double> Qform{};
  /// Three rows of four.
  std::vector<double> Sform{};
  double Intent = 0;

  /// That of a single file has the four bytes that follow it.
  std::string GetHeader() const
  {
    const bool isOld = Version == 1;
    std::string bytes((isOld ? 348U : 540U) + (IsPair ? 0U : 4U), '\0');
    // Each field has an offset and a type in either version.
    const auto put =
      [&](std::size_t oldAt, auto oldZero, std::size_t at, auto zero, const std::vector<double>& numbers)
    {
      std::string field;
      for (const double number : numbers)
      {
        field += isOld ? Bytes(std::vector{ static_cast<decltype(oldZero)>(number) }, IsBigEndian)
                       : Bytes(std::vector{ static_cast<decltype(zero)>(number) }, IsBigEndian);
      }
      bytes.replace(isOld ? oldAt : at, field.size(), field);
    };
    put(0, Int32{}, 0, Int32{}, { isOld ? 348.0 : 540.0 });
    put(40, Int16{}, 16, Int64{}, Dim);
    put(68, Int16{}, 504, Int32{}, { Intent });
    put(70, Int16{}, 12, Int16{}, { Datatype });
    put(76, 0.0F, 104, 0.0, Pixdim);
    put(108, 0.0F, 168, Int64{}, { Offset });
    put(112, 0.0F, 176, 0.0, SlopeAndIntercept);
    put(252, Int16{}, 344, Int32{}, { Qform.empty() ? 0.0 : 1.0, Sform.empty() ? 0.0 : 2.0 });
    put(256, 0.0F, 352, 0.0, Qform);
    put(280, 0.0F, 400, 0.0, Sform);
    return bytes.replace(isOld ? 344 : 4, 3, (IsPair ? "ni" : "n+") + std::to_string(Version));
  }
};

} // namespace testing
