#include "../Ghosts.h"
#include "../GridAxes.h"
#include "../Labels.h"
#include "../Reals.h"
#include "../volume/Addresses.h"
#include "NetPoints.h"
#include <vtkmlike/cont/internal/ToText.h>
#include <vtkmlike/filter/contour/SurfaceNets.h>

#include <algorithm>
#include <bit>

namespace vtkmlike::filter::contour
{

using namespace filter::internal;

namespace
{

/// The bits of a label in a field of this type, unless that cannot hold it.
template <typename T>
std::optional<UInt64> FindLabelBits(const ExactNumber& label)
{
  const Float64 nearest = label.GetNearest();
  const long double value = static_cast<long double>(nearest) + label.GetRest();
  const bool fits = value >= std::numeric_limits<T>::lowest() && value <= std::numeric_limits<T>::max();
  if (std::is_integral_v<T> ? !fits || nearest != Floor(nearest) : !fits && IsFinite(nearest))
  {
    return std::nullopt;
  }
  // Adding turns -0 into 0.
  return std::bit_cast<UnsignedOfSize<sizeof(T)>>(static_cast<T>(static_cast<T>(value) + T{ 0 }));
}

std::optional<UInt64> FindLabelBits(const ExactNumber& label, ScalarType type)
{
  return WithScalar(type, [&]<typename T>(T) { return FindLabelBits<T>(label); });
}

/// The field's own type, or else the narrowest that holds both its integers and the background.
ScalarType ChooseLabelType(ScalarType own, const ExactNumber& background)
{
  for (const ScalarType type : { own, ScalarType::Int16, ScalarType::Int32, ScalarType::Int64 })
  {
    if (type >= own && FindLabelBits(background, type))
    {
      return type;
    }
  }
  throw cont::ErrorFilterExecution("The background label " +
                                   cont::internal::ToText(background.GetNearest(), 15) +
                                   " is not a value that the field of labels could have.");
}

NetRequest DescribeLabels(const UnknownArrayHandle& values,
                          const ExactNumber& background,
                          const std::vector<ExactNumber>& listed)
{
  const ScalarType type = ChooseLabelType(values.GetErased().Scalar, background);
  NetRequest request;
  request.Values = StoreAs(type, values);
  VoxelLabels& labels = request.Labels;
  WithScalar(type,
             [&]<typename T>(T)
             {
               labels.Bytes = sizeof(T);
               labels.Sign = std::is_signed_v<T> ? UInt64{ 1 } << (8 * sizeof(T) - 1) : 0;
             });
  labels.Infinity = FindLabelBits(Infinity64(), type).value_or(0);
  labels.Background = FindLabelBits(background, type).value_or(0);

  std::vector<UInt64> wanted;
  for (const ExactNumber& label : listed)
  {
    const std::optional<UInt64> bits = FindLabelBits(label, type);
    if (bits && labels.Interpret(*bits) == labels.Background)
    {
      throw cont::ErrorFilterExecution(
        "The label " + cont::internal::ToText(label.GetNearest(), 15) +
        " is background, which gets no surface. Choose another background label.");
    }
    // One that no voxel can have still keeps the list from being empty.
    wanted.push_back(bits.value_or(labels.Background));
  }
  std::ranges::sort(wanted);
  request.Wanted = cont::make_ArrayHandleMove(std::move(wanted));
  return request;
}

/// Copies the labels, with the background for each voxel whose cells are all hidden.
struct HideVoxel : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn classes, FieldOut);
  using ExecutionSignature = _3(WorkIndex, _1, _2);
  Id3 Voxels;
  Id3 Cells;
  UInt64 Background;

  template <typename Bits>
  VTKMLIKE_EXEC Bits operator()(Id index, Bits label, const Classes& classes) const
  {
    const Id3 voxel = Unflatten(index, Voxels[0], Voxels[1]);
    for (IdComponent corner = 0; corner < (Voxels == Cells ? 1 : 8); ++corner)
    {
      if (!IsHidden(classes,
                    Dot(Clamp(voxel - CornerOffset(corner), Id3(0), Cells - 1), DenseStrides(Cells))))
      {
        return label;
      }
    }
    return static_cast<Bits>(Background);
  }
};

void HideVoxels(NetRequest& request, const Id3& cells, const ArrayHandle<UInt8>& classes)
{
  const HideVoxel hide{ {}, request.Labels.Voxels, cells, request.Labels.Background };
  request.Labels.WithBits(
    [&]<typename Bits>(Bits)
    {
      const auto shown = Compute<Bits>(hide, ViewAs<Bits>(request.Values), classes);
      request.Values = UnknownArrayHandle(shown.GetStorage().Memory, request.Values.GetErased().Scalar, 1);
    });
}

/// The cell that starts at a point, or the last one before it.
struct FindCellAtPoint : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, FieldOut);
  Id3 Points;

  VTKMLIKE_EXEC void operator()(Id point, Id& cell) const
  {
    cell = Dot(Min(Unflatten(point, Points[0], Points[1]), Points - 2), DenseStrides(Points - 1));
  }
};

struct FindPointAtSite : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, FieldOut);
  Id3 Points;

  VTKMLIKE_EXEC void operator()(const Vec3ui_32& site, Id& point) const
  {
    point = Dot(Id3(site), DenseStrides(Points));
  }
};

struct FindQuadOfTriangle : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, FieldOut);

  VTKMLIKE_EXEC void operator()(Id triangle, Id& quad) const { quad = triangle / 2; }
};

/// A mapper for Filter::CreateResult.
struct MapToNet
{
  const DataSet& Input;
  const cont::Field& Labels;
  const Net& Made;

  void operator()(DataSet& result, const cont::Field& field) const
  {
    using Role = cont::Field::Role;
    const Id3 points = Input.GetCellSet().GetData().Points;
    if (!field.IsPointField() && !field.IsCellField())
    {
      return result.AddField(field);
    }
    if (field.IsPointField() && Labels.IsCellField())
    {
      return AddInterpolated(result, field,
                             Gather(field.GetData(), Compute<Id>(FindPointAtSite{ {}, points }, Made.Sites)));
    }
    if (field.IsPointField() && field.HasRole(Role::Ghosts) && Input.HasGhostCellField())
    {
      return;
    }

    UnknownArrayHandle values;
    if (&field == &Labels)
    {
      values = ToStored(GetComponent(Made.Sides, 0));
    }
    else
    {
      const bool isOfVoxels = field.GetAssociation() == Labels.GetAssociation();
      values = Gather(field.GetData(),
                      isOfVoxels ? Made.Voxels : Compute<Id>(FindCellAtPoint{ {}, points }, Made.Voxels));
    }
    if (field.HasRole(Role::Ghosts))
    {
      // What is hidden has become background. To hide a face as well would open the surface.
      values = FlagBits(ViewAs<UInt8>(StoreAs(ScalarType::UInt8, values)), CellClassification::Ghost, false);
    }
    cont::Field mapped = field;
    mapped.SetData(values);
    if (constexpr auto cells = cont::Field::Association::Cells; field.IsPointField())
    {
      mapped = DeriveField(Input, field, Input.MakeUnusedName(field.GetName(), cells), cells, values);
      mapped.SetRole(Role::Ghosts, field.HasRole(Role::Ghosts));
    }
    mapped.SetRole(Role::Labels, &field == &Labels || mapped.HasRole(Role::Labels));
    mapped.SetRole(Role::Scalars, &field == &Labels);
    result.AddField(mapped);
  }
};

void RequireSetting(const char* name, Float64 value, Float64 most, const char* range)
{
  if (!(value >= 0 && value <= most))
  {
    throw cont::ErrorFilterExecution(std::string("Surface nets need ") + name + " " + range + ", not " +
                                     cont::internal::ToText(value) + ".");
  }
}

void RequireLabelVolume(const cont::UnknownCellSet& cells, const cont::Field& field)
{
  if (!field.IsPointField() && !field.IsCellField())
  {
    throw cont::ErrorFilterExecution("Surface nets need a point or cell field, which \"" + field.GetName() +
                                     "\" is not.");
  }
  if (!cells.IsType<cont::CellSetStructured<3>>())
  {
    throw cont::ErrorFilterExecution(
      "Surface nets need a structured grid of three dimensions, which the input is not.");
  }
  if (const Id3 sites = cells.GetData().Points + 1;
      sites[0] * sites[1] > MostSitesInPlane || sites[2] > MostSitesInPlane)
  {
    throw cont::ErrorFilterExecution(
      "Surface nets need a volume with fewer than 2^28 planes, each of fewer than 2^28 points.");
  }
}

} // namespace

DataSet SurfaceNets::DoExecute(const DataSet& input)
{
  RequireSetting("a number of iterations", static_cast<Float64>(NumberOfIterations), 10000,
                 "from 0 to 10,000");
  RequireSetting("a maximum shift", MaximumShift, Infinity64(), "of at least 0");
  const cont::Field& field = RequireField(input, Association::Any, 1);
  const cont::UnknownCellSet& cells = input.GetCellSet();
  RequireLabelVolume(cells, field);
  const Id3 points = cells.GetData().Points;
  const cont::CoordinateSystem grid = input.GetCoordinateSystem(GetActiveCoordinateSystemIndex());

  NetRequest request = DescribeLabels(field.GetData(), BackgroundLabel, Labels);
  request.Labels.Voxels = cells.GetNumberOfCells() > 0 ? points - Id{ field.IsCellField() } : Id3(0);
  request.IsMirrored = IsMirroredVolume(cells, grid.GetData());
  request.NeedsLinks = CountRounds() > 0;
  for (IdComponent index = 0; index < input.GetNumberOfFields(); ++index)
  {
    const cont::Field& other = input.GetField(index);
    const bool goesToFaces = other.IsCellField() ||
      (other.IsPointField() && field.IsPointField() && other.GetName() != grid.GetName());
    request.NeedsVoxels = request.NeedsVoxels || (goesToFaces && &other != &field && IsPassed(input, other));
  }
  if (const ArrayHandle<UInt8> classes = FindHidden(input); classes.GetNumberOfValues() > 0)
  {
    HideVoxels(request, points - 1, classes);
  }
  Net net = FindNet(request);
  request.Values = UnknownArrayHandle();

  ArrayHandle<Vec3f_32> shifts;
  if (request.NeedsLinks)
  {
    shifts = RelaxNet(net.Links, NumberOfIterations, MaximumShift);
    net.Links.ReleaseResources();
  }
  const UnknownArrayHandle coordinates =
    PlaceNet(net.Sites, shifts, grid.GetData(), points, field.IsPointField());
  shifts.ReleaseResources();

  const Id count = coordinates.GetNumberOfValues();
  CellData faces = cont::internal::SingleTypeData(count, CELL_SHAPE_QUAD, 4, net.Quads);
  if (OutputMeshType == MeshType::Triangles || (OutputMeshType == MeshType::Default && request.NeedsLinks))
  {
    faces = cont::internal::SingleTypeData(count, CELL_SHAPE_TRIANGLE, 3, SplitQuads(net.Quads, coordinates));
    const auto quads = Compute<Id>(FindQuadOfTriangle{}, ArrayHandleIndex(faces.CellCount));
    net.Sides = Gather(net.Sides, quads);
    net.Voxels = request.NeedsVoxels ? Pick(net.Voxels, quads) : net.Voxels;
  }

  DataSet result = CreateResultCoordinateSystem(input, cont::CellSet(faces), grid.GetName(), coordinates,
                                                MapToNet{ input, field, net });
  AddNewField(result, AsLabels(cont::make_FieldCell(GetOutputFieldName(), net.Sides)));
  return result;
}

} // namespace vtkmlike::filter::contour
