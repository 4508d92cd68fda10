// What the header of a volume says, for callers that read parts of the samples themselves.
#pragma once

#include <vtkmlike/cont/Field.h>
#include <vtkmlike/io/internal/Geometry.h>

#include <functional>

namespace vtkmlike::io::internal
{

struct VolumeLayout
{
  enum class Encoding
  {
    Raw,
    Text,
    Hexadecimal,
    /// A zlib or gzip stream.
    Deflated
  };

  struct Part
  {
    std::string Path;
    /// Where the samples, or the stream that holds them, begin.
    Id Offset;
  };

  Id3 Points{ 1, 1, 1 };
  Placement Place;
  /// Such as "left-posterior-superior", or empty.
  std::string AnatomicalSpace;
  cont::internal::ScalarType Type{};
  IdComponent Components = 1;
  /// How many points have a component stored before the next component follows; 1 if they are interleaved.
  Id ComponentRun = 1;
  /// Whether the header says that the samples stand for classes.
  bool HasLabels = false;
  Encoding Form = Encoding::Raw;
  bool IsBigEndian = false;
  /// The bytes before the samples in an inflated stream, or -1 if the samples are its end.
  Id InflatedSkip = 0;
  /// The files that hold the samples in equal shares, in order.
  std::vector<Part> Parts;
  /// Only a BOV gives these: the field's name, whether `Points` counts cells, which then have the samples,
  /// and the time.
  std::string Name;
  bool IsInCells = false;
  std::optional<Float64> Time;
  /// Only NIfTI gives these: the file with the header, and how a value follows from a stored sample.
  std::string HeaderPath;
  Float64 Slope = 1;
  Float64 Intercept = 0;

  bool IsScaled() const { return Slope != 1 || Intercept != 0; }
};

/// Reads no samples, but checks that each file is large enough for its share. Throws ErrorIO.
VTKMLIKE_EXPORT VolumeLayout ReadVolumeLayout(const std::string& path,
                                              const std::function<void(const std::string&)>& onWarning = {});

/// A volume's one field, with its name and roles.
VTKMLIKE_EXPORT cont::Field MakeVolumeField(const cont::UnknownArrayHandle& samples,
                                            const VolumeLayout& layout);

/// The coordinates of a box of a uniform grid's points.
VTKMLIKE_EXPORT cont::UnknownArrayHandle MakeGridPoints(const Placement& place, const Extent& box);

} // namespace vtkmlike::io::internal
