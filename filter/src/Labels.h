#pragma once

#include "Reals.h"

namespace vtkmlike::filter::internal
{

/// The field with the role Labels, for numbers that name things and so must never be blended.
inline cont::Field AsLabels(cont::Field field, bool areLabels = true)
{
  field.SetRole(cont::Field::Role::Labels, areLabels);
  return field;
}

/// The field that `choose(values)` makes by picking some of a scalar field's values for others, in their own
/// type. Labels stay labels. Those of 64 bits, which a double may not hold, are chosen by their ranks.
template <typename Choose>
cont::Field ChooseAmongValues(const cont::Field& field, const std::string& name, const Choose& choose)
{
  const UnknownArrayHandle& values = field.GetData();
  if (!field.IsLabel() || !HasWideIntegers(values))
  {
    return AsLabels(cont::Field(name, field.GetAssociation(), choose(values)), field.IsLabel());
  }
  IdArray ranks = ViewAs<Id>(ToStored(values));
  const ArrayHandle<Id> labels = NumberKeys(ranks);
  const ArrayHandle<Id> chosen = Pick(labels, ViewAs<Id>(choose(UnknownArrayHandle(ranks.AsWide()))));
  const UnknownArrayHandle typed(chosen.GetStorage().Memory, values.GetErased().Scalar, 1);
  return AsLabels(cont::Field(name, field.GetAssociation(), typed));
}

} // namespace vtkmlike::filter::internal
