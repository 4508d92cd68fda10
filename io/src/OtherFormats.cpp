#include "OtherFormats.h"

#include <algorithm>

namespace vtkmlike::io::internal
{

namespace
{

using namespace std::string_view_literals;

struct OtherFormat
{
  const char* Name;
  /// With | between them.
  std::string_view Extensions;
  /// The file has one of these at `Offset`.
  std::string_view Signatures[3]{};
  std::size_t Offset = 0;
};

constexpr OtherFormat OtherFormats[] = {
  { "DICOM", ".dcm|.dicom|.ima", { "DICM" }, 128 },
  { "MRC", ".mrc", { "MAP " }, 208 },
  { "Exodus II", ".e|.ex2|.exo|.exii|.g|.gen" },
  { "NetCDF (as Exodus II is)", ".nc|.cdf", { "CDF\1", "CDF\2", "CDF\5" } },
  { "HDF5", ".h5|.hdf5|.hdf", { "\x89HDF\r\n" } },
  { "VTKHDF", ".vtkhdf" },
  { "CGNS", ".cgns", { "ADF Database" }, 4 },
  { "MED", ".med" },
  { "Silo", ".silo" },
  { "XDMF", ".xdmf|.xmf" },
  { "Gmsh", ".msh", { "$MeshFormat", "$NOD" } },
  { "EnSight", ".case|.encas|.sos", { "C Binary", "FORMAT\n", "FORMAT\r" } },
  { "OpenFOAM", ".foam" },
  { "Fluent", ".cas" },
  { "Tecplot", ".plt|.tec|.szplt", { "#!TDV", "#!SZPLT" } },
  { "Abaqus or AVS UCD", ".inp" },
  { "Nastran", ".bdf|.nas" },
  { "SU2", ".su2", { "NDIME=" } },
  { "Medit", ".mesh|.meshb", { "MeshVersionFormatted" } },
  { "OFF", ".off", { "OFF\n", "OFF\r" } },
  { "glTF", ".gltf|.glb", { "glTF" } },
  { "STEP", ".step|.stp", { "ISO-10303-21" } },
  { "LAS", ".las|.laz", { "LASF" } },
  { "TIFF", ".tif|.tiff", { "II*\0"sv, "MM\0*"sv, "II+\0"sv } },
  { "PNG", ".png", { "\x89PNG" } },
  { "JPEG", ".jpg|.jpeg", { "\xFF\xD8\xFF" } },
  { "NumPy", ".npy|.npz", { "\x93NUMPY" } },
  { "CSV", ".csv" },
  { "raw samples without their .mhd or .nhdr header", ".raw|.zraw" },
  { "a gzip archive", ".gz", { "\x1F\x8B" } },
  { "a ZIP archive", ".zip", { "PK\3\4" } },
  { "a Git LFS pointer", "", { "version https://git-lfs" } }
};

/// Empty if there is none.
std::string NameByContents(InputFile& file)
{
  std::string head(ToSize(std::min(file.GetSize(), Id{ 512 })), '\0');
  file.Read(0, std::ssize(head), head.data());
  for (const OtherFormat& format : OtherFormats)
  {
    const std::string_view text = std::string_view(head).substr(std::min(format.Offset, head.size()));
    for (const std::string_view signature : format.Signatures)
    {
      if (!signature.empty() && text.starts_with(signature))
      {
        return format.Name;
      }
    }
  }
  return "";
}

std::string NameByExtension(const std::string& path)
{
  const std::string last = ExtensionOf(path);
  for (const OtherFormat& format : OtherFormats)
  {
    if (!last.empty() && IsAmong(last, format.Extensions))
    {
      return format.Name;
    }
  }
  return "";
}

} // namespace

void RefuseOtherFormats(InputFile& file)
{
  const std::string contents = NameByContents(file);
  const std::string named = NameByExtension(file.GetPath());
  if (contents.empty() && named.empty())
  {
    return;
  }
  // Several formats share a container, such as HDF5, and only their names tell them apart.
  const std::string what = contents.empty() ? named + " by its name"
    : named.empty() || named == contents
    ? contents
    : Join({ contents, " by its contents, and ", named, " by its name" });
  Fail(
    file.GetPath(),
    { "the file is ", what,
      ". That is not read; legacy and XML VTK files, NRRD, MetaImage, NIfTI, BOV, STL, PLY and OBJ are." });
}

} // namespace vtkmlike::io::internal
