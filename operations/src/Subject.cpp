#include <vtkmlike/operations/Subject.h>

#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/filter/mesh_info/Summary.h>

namespace vtkmlike::operations
{
namespace
{

Range FindOwnRange(const cont::DataSet& piece, const cont::Field& field)
{
  if (piece.FindField(cont::Field::Role::Ghosts) != nullptr)
  {
    return filter::mesh_info::Summarize(piece, field).GetRange();
  }
  // Unlike Summarize, this leaves a field on the GPU where it is.
  cont::internal::Step launch(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), "Range");
  Range all;
  for (const Range& component : cont::internal::ComputeRanges(launch, field.GetData(), true))
  {
    all.Include(component);
  }
  return all;
}

} // namespace

SubjectPointer Subject::Apply(filter::Filter& filter) const
{
  return std::make_shared<Subject>(filter.Execute(Piece));
}

cont::DataSet Subject::Reduce(filter::Reduction& filter) const
{
  return filter.Execute(Piece);
}

SubjectPointer Subject::WithFields(const cont::DataSet& piece) const
{
  return std::make_shared<Subject>(piece);
}

Bounds Subject::GetBounds() const
{
  const bool isPlain = Piece.GetNumberOfPoints() > 0 && Piece.FindField(cont::Field::Role::Ghosts) == nullptr;
  Bounds own;
  Together(
    [&] {
      own = isPlain ? Piece.GetCoordinateSystem().GetBounds() : filter::mesh_info::Summarize(Piece).Extent;
    });
  return { Unite(own.X), Unite(own.Y), Unite(own.Z) };
}

Range Subject::GetRange(const cont::Field& field) const
{
  Range own;
  Together([&] { own = FindOwnRange(Piece, field); });
  return Unite(own);
}

} // namespace vtkmlike::operations
