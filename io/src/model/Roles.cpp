#include "model/Roles.h"

#include <algorithm>

namespace vtkmlike::io::internal
{

namespace
{

IdComponent ComponentsOf(const cont::Field& field)
{
  return field.GetData().GetNumberOfComponentsFlat();
}

bool CouldBeRgb(const cont::Field& field)
{
  return TypeOf(field.GetData()) == ScalarType::UInt8 && !field.HasRole(Role::Labels) &&
    (ComponentsOf(field) == 3 || ComponentsOf(field) == 4);
}

void DropUnfitRoles(cont::Field& field)
{
  const IdComponent components = ComponentsOf(field);
  const std::pair<Role, bool> fits[] = { { Role::Vectors, components == 3 },
                                         { Role::Normals, components == 3 },
                                         { Role::TextureCoordinates, components <= 3 },
                                         { Role::Tensors, components == 6 || components == 9 },
                                         { Role::GlobalIds, components == 1 },
                                         { Role::PedigreeIds, components == 1 } };
  for (const auto& [role, isFit] : fits)
  {
    field.SetRole(role, isFit && field.HasRole(role));
  }
}

bool HasNoRole(const cont::Field& field)
{
  return !field.HasRole(Role::Colors) && !field.HasRole(Role::Ghosts) &&
    std::none_of(std::begin(AttributeRoles), std::end(AttributeRoles),
                 [&](const auto& entry) { return field.HasRole(entry.first); });
}

void GiveToOnly(Piece& piece, Association association, Role role, bool (*suits)(const cont::Field&))
{
  const auto isCandidate = [&](const cont::Field& field)
  { return field.GetAssociation() == association && suits(field); };
  if (piece.FindField(role, association) == nullptr &&
      std::count_if(piece.Fields.begin(), piece.Fields.end(), isCandidate) == 1)
  {
    std::find_if(piece.Fields.begin(), piece.Fields.end(), isCandidate)->SetRole(role);
  }
}

} // namespace

void RecognizeColors(cont::Field& field)
{
  if (field.HasRole(Role::Scalars) && CouldBeRgb(field))
  {
    field.SetRole(Role::Colors);
  }
}

void PrepareRoles(Piece& piece)
{
  using cont::Field;
  std::for_each(piece.Fields.begin(), piece.Fields.end(), DropUnfitRoles);
  std::for_each(piece.Fields.begin(), piece.Fields.end(), RecognizeColors);
  for (const Association owner : { Association::Points, Association::Cells })
  {
    GiveToOnly(piece, owner, Role::Normals,
               [](const Field& field)
               {
                 return HasNoRole(field) && Matches(field.GetName(), "normals") && ComponentsOf(field) == 3 &&
                   TypeOf(field.GetData()) >= ScalarType::Float32;
               });
    GiveToOnly(piece, owner, Role::Colors,
               [](const Field& field)
               {
                 return HasNoRole(field) &&
                   IsAmong(field.GetName(), "rgb|rgba|color|colors|colour|colours") && CouldBeRgb(field);
               });
    // VTK knows colours only as the active scalars.
    GiveToOnly(piece, owner, Role::Scalars, [](const Field& field) { return field.HasRole(Role::Colors); });
    if (piece.FindField(Role::Scalars, owner) == nullptr && piece.FindField(Role::Vectors, owner) == nullptr)
    {
      GiveToOnly(piece, owner, Role::Scalars,
                 [](const Field& field) { return HasNoRole(field) && ComponentsOf(field) == 1; });
      GiveToOnly(piece, owner, Role::Vectors,
                 [](const Field& field)
                 { return HasNoRole(field) && ComponentsOf(field) == 3 && !field.HasRole(Role::Labels); });
    }
  }
}

} // namespace vtkmlike::io::internal
