#include "../Gradients.h"
#include <vtkmlike/filter/vector_analysis/Gradient.h>

namespace vtkmlike::filter::vector_analysis
{

using namespace filter::internal;

namespace
{

/// Those that are not wanted are null.
struct Outputs
{
  bool IsAtPoints;
  bool IsRowMajor;
  AnyReals Gradient;
  AnyReals Divergence;
  AnyReals Vorticity;
  AnyReals QCriterion;

  VTKMLIKE_INLINE void Set(Id index, const Slopes<1>& of) const
  {
    if (Gradient.Data != nullptr)
    {
      Gradient.Set(index, of[0]);
    }
  }

  VTKMLIKE_INLINE void Set(Id index, const Slopes<3>& of) const
  {
    VTKMLIKE_UNROLL
    for (IdComponent c = 0; c < 3; ++c)
    {
      Set(3 * index + c, Slopes<1>(IsRowMajor ? Vec3f_64(of[0][c], of[1][c], of[2][c]) : of[c]));
    }
    if (Divergence.Data != nullptr)
    {
      Divergence.Set(index, of[0][0] + of[1][1] + of[2][2]);
    }
    if (Vorticity.Data != nullptr)
    {
      Vorticity.Set(index, Vec3f_64(of[2][1] - of[1][2], of[0][2] - of[2][0], of[1][0] - of[0][1]));
    }
    if (QCriterion.Data != nullptr)
    {
      QCriterion.Set(index,
                     -(of[0][0] * of[0][0] + of[1][1] * of[1][1] + of[2][2] * of[2][2]) / 2 -
                       (of[0][1] * of[1][0] + of[0][2] * of[2][0] + of[1][2] * of[2][1]));
    }
  }
};

template <IdComponent N, bool IsAtPoints>
struct DifferentiateBox
{
  BoxGradients<N> Field;
  Outputs Out;

  VTKMLIKE_EXEC void operator()(const Id3& place) const
  {
    Out.Set(Dot(place, DenseStrides(Field.Axes.Points - Id{ !IsAtPoints })),
            IsAtPoints ? Field.AtPoint(place) : Field.InCell(place));
  }
};

template <IdComponent N>
struct Differentiate
{
  MeshGradients<N> Field;
  Outputs Out;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    Out.Set(index, Out.IsAtPoints ? Field.AtPoint(index) : Field.InCell(index));
  }
};

template <IdComponent N>
struct RememberCell
{
  MeshGradients<N> Field;
  Slopes<N>* Remembered;

  VTKMLIKE_EXEC void operator()(Id cell) const { Remembered[cell] = Field.TryCell(cell); }
};

template <IdComponent N>
void Differentiating(Launch& launch, const BoxGradients<N>& field, Id, const Outputs& outputs)
{
  outputs.IsAtPoints
    ? ForEachInGrid(launch, field.Axes.Points, DifferentiateBox<N, true>{ field, outputs })
    : ForEachInGrid(launch, field.Axes.Points - 1, DifferentiateBox<N, false>{ field, outputs });
}

template <IdComponent N>
void Differentiating(Launch& launch, MeshGradients<N> field, Id count, const Outputs& outputs)
{
  if (field.Links.Offsets != nullptr)
  {
    const RememberCell<N> remember{ field, Scratch<Slopes<N>>(launch, field.Cells.Count) };
    ForEach(launch, field.Cells.Count, remember);
    field.Remembered = remember.Remembered;
  }
  ForEach(launch, count, Differentiate<N>{ field, outputs });
}

} // namespace

DataSet Gradient::DoExecute(const DataSet& input)
{
  const bool needsVector = ComputeDivergence || ComputeVorticity || ComputeQCriterion ||
    RequireField(input, Association::Points, 0).GetData().GetNumberOfComponentsFlat() != 1;
  const UnknownArrayHandle& values = RequireField(input, Association::Points, needsVector ? 3 : 1).GetData();
  FilterLaunch launch("Gradient");
  const Id count = ComputePointGradient ? input.GetNumberOfPoints() : input.GetNumberOfCells();
  DataSet result = CreateResult(input);
  const auto add = [&](bool isWanted, const std::string& name, IdComponent size)
  {
    UnknownArrayHandle array;
    const AnyReals reals = isWanted ? WriteReals(launch, array, count, size, IsDouble(values)) : AnyReals{};
    if (isWanted)
    {
      result.AddField(name, ComputePointGradient ? Association::Points : Association::Cells, array);
    }
    return reals;
  };
  const Outputs outputs{ ComputePointGradient,
                         IsRowMajor,
                         add(ComputeGradient, GetOutputFieldName(), needsVector ? 9 : 3),
                         add(ComputeDivergence, DivergenceName, 1),
                         add(ComputeVorticity, VorticityName, 3),
                         add(ComputeQCriterion, QCriterionName, 1) };
  const std::vector<AnyScalars> components = ReadComponents(launch, values);
  const auto run = [&](const auto& field) { Differentiating(launch, field, count, outputs); };
  needsVector ? WithGradients<3>(launch, input.GetCellSet(), GetCoordinates(input), components.data(),
                                 ComputePointGradient, run)
              : WithGradients<1>(launch, input.GetCellSet(), GetCoordinates(input), components.data(),
                                 ComputePointGradient, run);
  return result;
}

} // namespace vtkmlike::filter::vector_analysis
