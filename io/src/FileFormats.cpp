#include <vtkmlike/io/FileFormats.h>

#include "stream/Text.h"

namespace vtkmlike::io
{

std::span<const FileFormat> GetFileFormats()
{
  using enum FileFormat::Family;
  using enum FileFormat::Trait;
  static constexpr FileFormat formats[] = {
    { ".vtk", Legacy, Read | Written | Meshes },
    { ".vti", Xml, Read | Written },
    { ".vtr", Xml, Read | Written },
    { ".vts", Xml, Read | Written },
    { ".vtu", Xml, Read | Written | Meshes },
    { ".vtp", Xml, Read | Written | Meshes },
    { ".stl", Stl, Read | Written | Meshes | OnlySurfaces },
    { ".ply", Ply, Read | Written | Meshes | OnlySurfaces },
    { ".obj", Obj, Read },
    { ".pvti", Xml, Read | Written | Index },
    { ".pvtr", Xml, Read | Written | Index },
    { ".pvts", Xml, Read | Written | Index },
    { ".pvtu", Xml, Read | Written | Index | Meshes },
    { ".pvtp", Xml, Read | Written | Index | Meshes },
    { ".pvd", Collection, Read | Series },
    { ".series", Collection, Read | Series },
    { ".vtm", Collection, Read | Blocks },
    { ".vtpd", Collection, Read | Blocks },
    { ".vtpc", Collection, Read | Blocks },
    { ".nrrd", Nrrd, Read },
    { ".nhdr", Nrrd, Read },
    { ".mha", MetaImage, Read },
    { ".mhd", MetaImage, Read },
    { ".nii", Nifti, Read },
    { ".nii.gz", Nifti, Read },
    { ".hdr", Nifti, Read },
    { ".hdr.gz", Nifti, Read },
    { ".img", Nifti, Read },
    { ".img.gz", Nifti, Read },
    { ".bov", Bov, Read },
  };
  return formats;
}

const FileFormat* FindFileFormat(const std::string& path, unsigned traits, unsigned without)
{
  const std::string name = internal::Lower(path);
  for (const FileFormat& format : GetFileFormats())
  {
    if (name.ends_with(format.Extension) && (format.Traits & (traits | without)) == traits)
    {
      return &format;
    }
  }
  return nullptr;
}

const FileFormat* FindStepFormat(const std::string& path, unsigned traits, unsigned without)
{
  const bool isSeries = FindFileFormat(path, FileFormat::Series) != nullptr;
  return FindFileFormat(isSeries ? path.substr(0, path.rfind('.')) : path, traits, without);
}

std::string ListExtensions(unsigned traits, unsigned without)
{
  std::string text;
  for (const FileFormat& format : GetFileFormats())
  {
    if ((format.Traits & (traits | without)) == traits)
    {
      text.append(text.empty() ? "" : ", ").append(format.Extension);
    }
  }
  const std::size_t last = text.rfind(',');
  return last == std::string::npos ? text : text.replace(last, 1, " or");
}

} // namespace vtkmlike::io
