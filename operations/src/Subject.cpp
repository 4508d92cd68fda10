#include <vtkmlike/operations/Subject.h>

#include <vtkmlike/filter/mesh_info/Summary.h>

namespace vtkmlike::operations
{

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
  return isPlain ? Piece.GetCoordinateSystem().GetBounds() : filter::mesh_info::Summarize(Piece).Extent;
}

Range Subject::GetRange(const cont::Field& field) const
{
  return filter::mesh_info::Summarize(Piece, field).GetRange();
}

} // namespace vtkmlike::operations
