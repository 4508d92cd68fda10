// How cases are declared. The table leaves out those in which Viskores reads stray memory, and so has no one
// result to expect: polygons in a clip, unused points in PointAverage, and isolated cells in
// CellSetConnectivity.
#pragma once

#include "Cases.h"

#include <vtkmlike/filter/density_estimate/Histogram.h>
#include <vtkmlike/filter/density_estimate/NDHistogram.h>
#include <vtkmlike/filter/image_processing/ImageDifference.h>

#include <sstream>

/// Calls on the filter or source `f`, named by their text.
#define DO(...)                                                                                              \
  {                                                                                                          \
    #__VA_ARGS__, [](auto& f) { __VA_ARGS__; }                                                               \
  }

namespace differential
{

using namespace vtkmlike::filter;

/// Calls that set up a filter or source, as DO makes them.
template <typename F>
struct Calls
{
  const char* Text = "default";
  void (*Apply)(F&) = [](F&) {};
};

/// What a filter tells through its members, and not in its result.
inline std::vector<double> Reports(const Filter&)
{
  return {};
}

inline std::vector<double> Reports(density_estimate::Histogram& f)
{
  return { f.GetBinDelta(), f.GetComputedRange().Min, f.GetComputedRange().Max };
}

inline std::vector<double> Reports(density_estimate::NDHistogram& f)
{
  return { f.GetBinDelta(0), f.GetDataRange(0).Min, f.GetDataRange(0).Max };
}

inline std::vector<double> Reports(image_processing::ImageDifference& f)
{
  return { f.GetImageDiffWithinThreshold() ? 1.0 : 0.0 };
}

inline PartitionedDataSet Execute(Filter& f, const std::string& name)
{
  const PartitionedDataSet input = MakeInput(name);
  return input.GetNumberOfPartitions() > 1 ? f.Execute(input)
                                           : PartitionedDataSet(f.Execute(input.GetPartition(0)));
}

inline PartitionedDataSet WithReports(PartitionedDataSet result, const std::vector<double>& reports)
{
  if (!reports.empty())
  {
    result.AddGlobalField("reports", reports);
  }
  return result;
}

struct Table
{
  /// Adds a case for each of the inputs, with only the needed calls, and with each option besides. The
  /// options that all filters have are tried on the first input.
  template <typename F>
  void Add(const char* name,
           const char* inputs,
           Calls<F> needed,
           std::initializer_list<Calls<F>> options = {})
  {
    const auto add = [&](const std::string& input, const auto& option)
    {
      const auto run = [=]
      {
        F f;
        needed.Apply(f);
        option.Apply(f);
        if constexpr (std::is_base_of_v<Filter, F>)
        {
          const PartitionedDataSet result = Execute(f, input);
          return WithReports(result, Reports(f));
        }
        else
        {
          return PartitionedDataSet(f.Execute());
        }
      };
      Cases.push_back({ std::string(name) + '/' + input + '/' + option.Text, run });
    };

    std::istringstream words(inputs);
    for (std::string input; words >> input;)
    {
      add(input, Calls<F>{});
      for (const Calls<F>& option : options)
      {
        add(input, option);
      }
    }
    if constexpr (std::is_base_of_v<Filter, F>)
    {
      std::string first;
      std::istringstream(inputs) >> first;
      for (const Calls<Filter>& option : Common)
      {
        add(first, option);
      }
    }
  }

  std::vector<Calls<Filter>> Common{
    DO(f.SetOutputFieldName("out")),
    DO(f.SetFieldsToPass("c")),
    DO(f.SetFieldsToPass(FieldSelection("c", FieldSelection::Mode::Exclude))),
  };
  std::vector<Case> Cases;
};

/// Table::Add for the class `space::name`.
#define ADD(space, name, ...) table.Add<space::name>(#name, __VA_ARGS__)

inline constexpr const char* Meshes =
  "grid rectilinear curvilinear image tetrahedra solids surface mixed blocks";
inline constexpr const char* Volumes = "grid rectilinear curvilinear tetrahedra blocks";

void AddCuts(Table& table);
void AddSelections(Table& table);
void AddMeshChanges(Table& table);
void AddTransforms(Table& table);
void AddDerivedFields(Table& table);
void AddMeasures(Table& table);
void AddFlow(Table& table);
void AddSources(Table& table);

} // namespace differential
