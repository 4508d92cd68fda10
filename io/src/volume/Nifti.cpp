// nifticlib interprets the header. The samples are read as those of any volume, so that their count is
// checked against the file before memory is asked for, and nothing is printed.
#include "Formats.h"
#include "Limits.h"
#include "stream/Inflater.h"
#include "volume/Header.h"

#include <vtkmlike/VectorAnalysis.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>

#include <nifti2_io.h>
#include <unistd.h>

namespace vtkmlike::io::internal
{

namespace
{

constexpr Id Nifti1Bytes = 348;
constexpr Id Nifti2Bytes = 540;

/// As much of the file's start as a header can take.
std::string ReadNiftiHead(InputFile& file, bool isZipped)
{
  std::string head(Nifti2Bytes, '\0');
  if (isZipped)
  {
    head.resize(ToSize(Inflater(file, 0).Read(Nifti2Bytes, head.data())));
    return head;
  }
  head.resize(ToSize(std::min(Nifti2Bytes, file.GetSize())));
  file.Read(0, std::ssize(head), head.data());
  return head;
}

bool StartsAsGzip(InputFile& file)
{
  return ReadNiftiHead(file, false).starts_with(GzipSignature);
}

/// A header begins with its own size, which tells its version and its byte order.
struct NiftiForm
{
  /// 0 if it is neither version.
  int Version = 0;
  bool IsSwapped = false;

  explicit NiftiForm(std::string_view head)
  {
    UInt32 size = 0;
    head.copy(reinterpret_cast<char*>(&size), sizeof(size));
    IsSwapped = size > Nifti2Bytes;
    size = IsSwapped ? __builtin_bswap32(size) : size;
    Version = size == Nifti1Bytes ? 1 : (size == Nifti2Bytes ? 2 : 0);
  }

  Id GetBytes() const { return Version == 1 ? Nifti1Bytes : Nifti2Bytes; }

  /// Whether the header is whole, and has the magic of one file ('+') or of a pair ('i').
  bool HasMagic(std::string_view head, char kind) const
  {
    const std::string magic{ 'n', kind, static_cast<char>('0' + Version), '\0' };
    return Version > 0 && std::ssize(head) >= GetBytes() && head.substr(Version == 1 ? 344 : 4, 4) == magic;
  }
};

/// Where a path's last extension but ".gz" begins.
std::size_t FindNiftiExtension(const std::string& path)
{
  const std::string plain = path.substr(0, path.size() - (ExtensionOf(path) == ".gz" ? 3 : 0));
  return plain.size() - ExtensionOf(plain).size();
}

/// The other file of a pair, compressed or not. Its extension is given in lower case and in capitals.
std::string FindNiftiPartner(const std::string& path, const char* lower, const char* upper)
{
  const std::string stem = path.substr(0, FindNiftiExtension(path));
  const std::string names[] = { stem + lower, stem + upper, stem + lower + ".gz", stem + upper + ".GZ" };
  // Where both are there, a compressed file goes with a compressed one.
  const std::size_t first = ExtensionOf(path) == ".gz" ? 2 : 0;
  for (std::size_t at = 0; at < std::size(names); ++at)
  {
    if (const std::string& name = names[(first + at) % std::size(names)]; access(name.c_str(), F_OK) == 0)
    {
      return name;
    }
  }
  Fail(path,
       { "it is one of a pair of files, but there is no ", Quote(names[0].substr(stem.rfind('/') + 1)),
         " beside it." });
}

struct NiftiType
{
  int Code;
  ScalarType Scalar;
  IdComponent Channels = 1;
};

const NiftiType& RequireNiftiType(int code, const std::string& path)
{
  using enum ScalarType;
  static constexpr NiftiType types[] = {
    { DT_INT8, Int8 },       { DT_UINT8, UInt8 },          { DT_INT16, Int16 },
    { DT_UINT16, UInt16 },   { DT_INT32, Int32 },          { DT_UINT32, UInt32 },
    { DT_INT64, Int64 },     { DT_UINT64, UInt64 },        { DT_FLOAT32, Float32 },
    { DT_FLOAT64, Float64 }, { DT_COMPLEX64, Float32, 2 }, { DT_COMPLEX128, Float64, 2 },
    { DT_RGB24, UInt8, 3 },  { DT_RGBA32, UInt8, 4 }
  };
  for (const NiftiType& type : types)
  {
    if (type.Code == code)
    {
      return type;
    }
  }
  const char* const name = nifti_is_valid_datatype(code) != 0 ? nifti_datatype_string(code) : "unknown";
  Fail(path, { "the datatype ", code, " (", name, ") is not supported." });
}

using NiftiImage = std::unique_ptr<nifti_image, void (*)(nifti_image*)>;

/// Refuses what nifticlib would print a complaint about, trust or quietly replace, and has it do the rest.
template <typename Fields>
NiftiImage InterpretNifti(std::string_view head,
                          const NiftiForm& form,
                          nifti_image* (*convert)(Fields, const char*),
                          const std::string& path)
{
  Fields fields{};
  head.copy(reinterpret_cast<char*>(&fields), sizeof(fields));
  if (form.IsSwapped)
  {
    swap_nifti_header(&fields, form.Version);
  }
  if (fields.dim[0] < 1 || fields.dim[0] > 7)
  {
    Fail(path, { "dim[0] is ", Id{ fields.dim[0] }, ", but a NIfTI image has 1 to 7 axes." });
  }
  Id samples = 1;
  for (int axis = 1; axis <= 7; ++axis)
  {
    // Some programs count axes beyond the third that they leave at 0.
    if (axis > fields.dim[0] || (axis > 3 && fields.dim[axis] == 0))
    {
      fields.dim[axis] = 1;
    }
    const Id size = fields.dim[axis];
    if (size < 1 || size > limits::Count / samples)
    {
      Fail(path,
           { "dim[", axis, "] is ", size,
             size < 1 ? ", but must be above 0." : ", which passes the limit of 2^40 samples." });
    }
    samples *= size;
  }
  // With a qform, the quaternion says which way each axis runs.
  for (int axis = 1; axis <= 3 && fields.qform_code > 0; ++axis)
  {
    fields.pixdim[axis] = std::abs(fields.pixdim[axis]);
  }
  RequireNiftiType(fields.datatype, path);
  const auto offset = static_cast<Float64>(fields.vox_offset);
  if (!(offset >= 0 && offset < 0x1p31))
  {
    Fail(path, { "vox_offset is ", offset, ", but must be at least 0 and below 2^31." });
  }
  NiftiImage image(convert(fields, nullptr), nifti_image_free);
  if (!image)
  {
    throw std::bad_alloc();
  }
  return image;
}

Placement PlaceByMatrix(const nifti_dmat44& matrix)
{
  Placement place;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    place.Origin[axis] = matrix.m[axis][3];
    const Vec3f_64 step(matrix.m[0][axis], matrix.m[1][axis], matrix.m[2][axis]);
    place.Spacing[axis] = Magnitude(step);
    place.Directions[axis] = place.Spacing[axis] == 0 ? place.Directions[axis] : step / place.Spacing[axis];
  }
  return place;
}

void PlaceNifti(const nifti_image& image, const InputFile& header, VolumeLayout& layout)
{
  // Without either transform, nifticlib's qform only scales the indices.
  const Placement qform = PlaceByMatrix(image.qto_xyz);
  layout.Place = image.sform_code > 0 ? PlaceByMatrix(image.sto_xyz) : qform;
  layout.AnatomicalSpace = image.sform_code > 0 || image.qform_code > 0 ? "right-anterior-superior" : "";

  Float64 gap = Magnitude(layout.Place.Origin - qform.Origin);
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    if (layout.Place.Spacing[axis] == 0 && layout.Points[axis] > 1)
    {
      Fail(header.GetPath(), { "the transform puts all samples along axis ", axis + 1, " in one place." });
    }
    layout.Place.Spacing[axis] = layout.Place.Spacing[axis] == 0 ? 1 : layout.Place.Spacing[axis];
    Id3 corner(0);
    corner[axis] = layout.Points[axis] - 1;
    gap = std::max(gap, Magnitude(layout.Place.Locate(corner) - qform.Locate(corner)));
  }
  if (image.qform_code > 0 && gap > Magnitude(layout.Place.Spacing) / 4)
  {
    header.GetReporter().Warn(
      header.GetPath(), { "the sform and the qform put the image in different places; the sform is used." });
  }
  if (image.xyz_units == NIFTI_UNITS_METER || image.xyz_units == NIFTI_UNITS_MICRON)
  {
    header.GetReporter().Warn(header.GetPath(),
                              { "positions stay in the file's unit, which is the ",
                                image.xyz_units == NIFTI_UNITS_METER ? "metre" : "micrometre",
                                " and not the millimetre." });
  }
}

void DescribeNiftiSamples(const nifti_image& image, const InputFile& header, VolumeLayout& layout)
{
  const NiftiType& type = RequireNiftiType(image.datatype, header.GetPath());
  layout.Type = type.Scalar;
  layout.Points = { image.nx, image.ny, image.nz };
  const Id volumes = image.nvox / ReduceProduct(layout.Points);
  if (volumes > limits::Components)
  {
    Fail(header.GetPath(),
         { "the axes beyond the third give ", volumes, " components, which passes the limit of ",
           limits::Components, "." });
  }
  if (volumes > 1 && type.Channels > 1)
  {
    Fail(header.GetPath(), { "colours and complex numbers are not supported with more than three axes." });
  }
  layout.Components = static_cast<IdComponent>(volumes) * type.Channels;
  layout.ComponentRun = volumes > 1 ? ReduceProduct(layout.Points) : 1;
  if (image.nt > 1)
  {
    header.GetReporter().Warn(header.GetPath(),
                              { "the ", Id{ image.nt }, " time steps are read as components of one field." });
  }
  layout.HasLabels = image.intent_code == NIFTI_INTENT_LABEL || image.intent_code == NIFTI_INTENT_NEURONAME;
  // A slope of 0 stands for no scaling, and colours have none.
  if (image.scl_slope != 0 && type.Channels < 3)
  {
    layout.Slope = image.scl_slope;
    layout.Intercept = image.scl_inter;
  }
}

} // namespace

bool HasNiftiMagic(InputFile& file)
{
  const std::string head = ReadNiftiHead(file, false);
  const NiftiForm form(head);
  return form.HasMagic(head, '+') || form.HasMagic(head, 'i');
}

bool NamesNiftiSamples(const std::string& path)
{
  return IsAmong(path.substr(FindNiftiExtension(path)), ".img|.img.gz");
}

VolumeLayout ReadNiftiHeader(InputFile& file)
{
  const bool isSamples = NamesNiftiSamples(file.GetPath());
  InputFile header(isSamples ? FindNiftiPartner(file.GetPath(), ".hdr", ".HDR") : file.GetPath(),
                   file.GetReporter());
  const std::string& path = header.GetPath();
  const bool isHeaderZipped = StartsAsGzip(header);
  const std::string head = ReadNiftiHead(header, isHeaderZipped);
  const NiftiForm form(head);
  if (form.Version == 0)
  {
    Fail(path, { "is not NIfTI, whose header begins with its size, 348 or 540." });
  }
  if (std::ssize(head) < form.GetBytes())
  {
    Fail(path, { "the header ends after ", Id{ std::ssize(head) }, " of ", form.GetBytes(), " bytes." });
  }
  const bool isAttached = form.HasMagic(head, '+');
  if (!isAttached && !form.HasMagic(head, 'i'))
  {
    Fail(path,
         { "the header lacks NIfTI's magic. If it is of Analyze 7.5, which does not say which side is "
           "left, convert it to NIfTI." });
  }
  if (isAttached && isSamples)
  {
    Fail(path,
         { "the header says that it holds the samples itself, so it is not that of ", file.GetPath(), "." });
  }
  const NiftiImage image = form.Version == 1 ? InterpretNifti(head, form, nifti_convert_n1hdr2nim, path)
                                             : InterpretNifti(head, form, nifti_convert_n2hdr2nim, path);
  VolumeLayout layout;
  layout.IsBigEndian = form.IsSwapped != (std::endian::native == std::endian::big);
  DescribeNiftiSamples(*image, header, layout);
  PlaceNifti(*image, header, layout);

  std::vector<std::string> paths{ file.GetPath() };
  if (!isAttached && !isSamples)
  {
    paths[0] = FindNiftiPartner(path, ".img", ".IMG");
  }
  // Four bytes, which tell of extensions, follow the header of a single file.
  Skips skips{ .Bytes =
                 isAttached ? std::max<Id>(image->iname_offset, form.GetBytes() + 4) : image->iname_offset };
  if (isAttached ? isHeaderZipped : ExtensionOf(paths[0]) == ".gz")
  {
    layout.Form = VolumeLayout::Encoding::Deflated;
    layout.InflatedSkip = std::exchange(skips.Bytes, 0);
  }
  LocateParts(layout, paths, skips, header);
  layout.HeaderPath = path;
  return layout;
}

} // namespace vtkmlike::io::internal
