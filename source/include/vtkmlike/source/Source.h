#pragma once

#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/cont/Invoker.h>

namespace vtkmlike::source
{

/// The base of the classes that generate a data set. Write your own by overriding DoExecute.
class VTKMLIKE_EXPORT Source
{
public:
  virtual ~Source() = default;

  /// Generates the data set, on the caller's default device. The library's sources can run on CUDA from any
  /// source file.
  VTKMLIKE_PER_BUILD cont::DataSet Execute() const
  {
    return Run(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}));
  }

protected:
  /// Within DoExecute, this runs worklets on the device that Execute chose.
  cont::Invoker Invoke;

  /// Does the source's work.
  virtual cont::DataSet DoExecute() const = 0;

private:
  cont::DataSet Run(cont::DeviceAdapterId device) const;
};

/// The base of a source whose uniform grid fills a cube of side 1.
class VTKMLIKE_EXPORT CubeSource : public Source
{
public:
  /// The grid's points along each axis. Execute throws ErrorBadValue unless each is from 1 to 2^28.
  void SetPointDimensions(const Id3& points) { Points = points; }
  Id3 GetPointDimensions() const { return Points; }
  /// The grid's cells along each axis, which is one less than its points.
  void SetCellDimensions(const Id3& cells) { Points = cells + 1; }
  Id3 GetCellDimensions() const { return Points - 1; }

private:
  Id3 Points{ 16, 16, 16 };
};

} // namespace vtkmlike::source
