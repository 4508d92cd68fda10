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
  /// The field's components. With two, the third is 0, and has no place in the gradient.
  IdComponent Width;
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
    if (Gradient.Data != nullptr)
    {
      if (Gradient.IsDouble)
      {
        Store(static_cast<Float64*>(Gradient.Data) + index * 3 * Width, of);
      }
      else
      {
        Store(static_cast<Float32*>(Gradient.Data) + index * 3 * Width, of);
      }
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

  template <typename Real>
  VTKMLIKE_INLINE void Store(Real* matrix, const Slopes<3>& of) const
  {
    const auto store = [&](IdComponent c)
    {
      Real* const first = matrix + (IsRowMajor ? c : 3 * c);
      const Id step = IsRowMajor ? Width : 1;
      first[0] = static_cast<Real>(of[c][0]);
      first[step] = static_cast<Real>(of[c][1]);
      first[2 * step] = static_cast<Real>(of[c][2]);
    };
    store(0);
    store(1);
    if (Width == 3)
    {
      store(2);
    }
  }
};

template <typename Box, bool IsAtPoints>
struct DifferentiateBox
{
  Box Field;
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

template <IdComponent N, bool IsPlain>
void Differentiating(Launch& launch, const BoxGradients<N, IsPlain>& field, Id, const Outputs& outputs)
{
  using Box = BoxGradients<N, IsPlain>;
  outputs.IsAtPoints
    ? ForEachInGrid(launch, field.Axes.Points, DifferentiateBox<Box, true>{ field, outputs })
    : ForEachInGrid(launch, field.Axes.Points - 1, DifferentiateBox<Box, false>{ field, outputs });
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
  const IdComponent width = RequireField(input, Association::Points, 0).GetData().GetNumberOfComponentsFlat();
  const bool needsVector = ComputeDivergence || ComputeVorticity || ComputeQCriterion || width != 1;
  const UnknownArrayHandle& values =
    RequireField(input, Association::Points, needsVector && width != 2 ? 3 : width).GetData();
  FilterLaunch launch("Gradient");
  const Id count = ComputePointGradient ? input.GetNumberOfPoints() : input.GetNumberOfCells();
  DataSet result = CreateResult(input);
  const auto add = [&](bool isWanted, const std::string& name, IdComponent size)
  {
    UnknownArrayHandle array;
    const AnyReals reals = isWanted ? WriteReals(launch, array, count, size, IsDouble(values)) : AnyReals{};
    if (isWanted)
    {
      AddNewField(result, { name, ComputePointGradient ? Association::Points : Association::Cells, array });
    }
    return reals;
  };
  const Outputs outputs{ ComputePointGradient,
                         IsRowMajor,
                         width,
                         add(ComputeGradient, GetOutputFieldName(), 3 * width),
                         add(ComputeDivergence, DivergenceName, 1),
                         add(ComputeVorticity, VorticityName, 3),
                         add(ComputeQCriterion, QCriterionName, 1) };
  std::vector<AnyScalars> components = ReadComponents(launch, values);
  if (width == 2)
  {
    components.push_back(
      { reinterpret_cast<const char*>(Zeros<Float32>(launch, 1)), 0, ScalarType::Float32 });
  }
  const UInt8* const classes = ReadHidden(launch, input);
  const auto run = [&](const auto& field) { Differentiating(launch, field, count, outputs); };
  needsVector ? WithGradients<3>(launch, input.GetCellSet(), GetCoordinates(input), components.data(),
                                 ComputePointGradient, classes, run)
              : WithGradients<1>(launch, input.GetCellSet(), GetCoordinates(input), components.data(),
                                 ComputePointGradient, classes, run);
  return result;
}

} // namespace vtkmlike::filter::vector_analysis
