#pragma once

#include <vtkmlike/cont/ErrorFilterExecution.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/PartitionedDataSet.h>
#include <vtkmlike/filter/FieldSelection.h>
#include <vtkmlike/filter/Splitting.h>

namespace vtkmlike::filter
{

/// The base of every filter, which makes a new data set from one that it leaves alone. Write your own by
/// overriding DoExecute.
class VTKMLIKE_EXPORT Filter
{
public:
  using Association = cont::Field::Association;

  virtual ~Filter() = default;

  /// Runs on the caller's default device. The library's filters can run on CUDA from any source file.
  VTKMLIKE_PER_BUILD cont::DataSet Execute(const cont::DataSet& input)
  {
    return Run(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), input);
  }

  VTKMLIKE_PER_BUILD cont::PartitionedDataSet Execute(const cont::PartitionedDataSet& input)
  {
    return Run(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), input);
  }

  /// As one of several ranks. mpi::Execute calls this.
  cont::PartitionedDataSet Execute(cont::DeviceAdapterId device,
                                   const cont::PartitionedDataSet& input,
                                   Peers& peers);

  /// How it runs on several ranks, with its present settings. By default it does not.
  virtual Splitting GetSplitting() const { return {}; }

  /// By default, all. Ghost marks and the time are passed whatever is selected.
  void SetFieldsToPass(const FieldSelection& fields) { FieldsToPass = fields; }
  void SetFieldsToPass(std::initializer_list<std::string> names,
                       FieldSelection::Mode mode = FieldSelection::Mode::Select)
  {
    FieldsToPass = FieldSelection(names, mode);
  }
  void SetFieldsToPass(const std::string& name, Association association = Association::Any)
  {
    FieldsToPass = FieldSelection(name, association);
  }
  void SetFieldsToPass(const std::string& name, FieldSelection::Mode mode)
  {
    SetFieldsToPass({ name }, mode);
  }
  const FieldSelection& GetFieldsToPass() const { return FieldsToPass; }
  FieldSelection& GetFieldsToPass() { return FieldsToPass; }

  /// Whether coordinates are passed on even if they are not selected. By default they are.
  void SetPassCoordinateSystems(bool pass) { PassCoordinateSystems = pass; }
  bool GetPassCoordinateSystems() const { return PassCoordinateSystems; }

  /// The name of the field that the filter makes, if it makes one. A name that is set here is obeyed, even if
  /// the input has such a field. A filter's default name gets `_2` instead, and the input's field is kept.
  void SetOutputFieldName(const std::string& name)
  {
    OutputFieldName = name;
    IsOutputNameChosen = true;
  }
  const std::string& GetOutputFieldName() const { return OutputFieldName; }

  /// The field to work on. A filter that needs several numbers them from 0.
  void SetActiveField(const std::string& name, Association association = Association::Any)
  {
    SetActiveField(0, name, association);
  }
  void SetActiveField(IdComponent index, const std::string& name, Association association = Association::Any);
  const std::string& GetActiveFieldName(IdComponent index = 0) const { return GetActive(index).Name; }
  Association GetActiveFieldAssociation(IdComponent index = 0) const { return GetActive(index).Owner; }

  /// Takes the active coordinates as field 0.
  void SetUseCoordinateSystemAsField(bool use) { UseCoordinateSystemAsField = use; }
  bool GetUseCoordinateSystemAsField() const { return UseCoordinateSystemAsField; }

  /// Which of the input's coordinate systems places the points. By default, the first.
  void SetActiveCoordinateSystem(Id index) { ActiveCoordinates = index; }
  Id GetActiveCoordinateSystemIndex() const { return ActiveCoordinates; }

protected:
  /// Within DoExecute it runs worklets on the device that Execute chose.
  cont::Invoker Invoke;

  /// For a constructor: the output's name until the caller sets one.
  void SetDefaultOutputFieldName(const std::string& name) { OutputFieldName = name; }

  /// Does the filter's work on one data set.
  virtual cont::DataSet DoExecute(const cont::DataSet& input) = 0;

  /// By default, DoExecute on each partition.
  virtual cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input);

  /// The other ranks of this run, if there are any.
  Peers& GetPeers() const;

  /// An active field. Throws ErrorBadValue, listing the fields that there are.
  const cont::Field& GetFieldFromDataSet(const cont::DataSet& input) const
  {
    return GetFieldFromDataSet(0, input);
  }
  const cont::Field& GetFieldFromDataSet(IdComponent index, const cont::DataSet& input) const;

  /// Active field 0, which must have this association, unless that is Any, and this many components, unless
  /// that is 0. Throws ErrorFilterExecution otherwise, listing the fields that there are.
  const cont::Field& RequireField(const cont::DataSet& input,
                                  Association association,
                                  IdComponent components) const;

  /// The array of the active coordinates.
  cont::UnknownArrayHandle GetCoordinates(const cont::DataSet& input) const
  {
    return input.GetCoordinateSystem(ActiveCoordinates).GetData();
  }

  /// Calls `function(array, arguments...)` with a stored array of floats or doubles. Integers are copied:
  /// those of up to 16 bits to floats, and wider ones to doubles.
  template <typename Function, typename... Arguments>
  static void CastAndCallScalarField(const cont::Field& field, Function&& function, Arguments&&... arguments)
  {
    CastAndCall<Float32, Float64>(field, function, arguments...);
  }

  /// The same, with an array of Vecs of `Size` floats or doubles.
  template <IdComponent Size, typename Function, typename... Arguments>
  static void CastAndCallVecField(const cont::Field& field, Function&& function, Arguments&&... arguments)
  {
    CastAndCall<Vec<Float32, Size>, Vec<Float64, Size>>(field, function, arguments...);
  }

  /// Adds a field that the filter has made. If the result has one of its name and association, the new one
  /// gets an unused name, unless it is coordinates or has the name that the caller gave to
  /// SetOutputFieldName.
  void AddNewField(cont::DataSet& result, const cont::Field& field) const;

  /// The input's cells and the fields to pass, and then one more field, as by AddNewField.
  cont::DataSet CreateResult(const cont::DataSet& input) const;
  cont::DataSet CreateResultField(const cont::DataSet& input, const cont::Field& field) const;
  cont::DataSet CreateResultFieldPoint(const cont::DataSet& input,
                                       const std::string& name,
                                       const cont::UnknownArrayHandle& values) const
  {
    return CreateResultField(input, cont::make_FieldPoint(name, values));
  }
  cont::DataSet CreateResultFieldCell(const cont::DataSet& input,
                                      const std::string& name,
                                      const cont::UnknownArrayHandle& values) const
  {
    return CreateResultField(input, cont::make_FieldCell(name, values));
  }

  /// New cells. `mapper(result, field)` is called for each field to pass, and adds to the result what it
  /// becomes.
  using FieldMapper = cont::internal::FunctionRef<cont::DataSet&, const cont::Field&>;
  cont::DataSet CreateResult(const cont::DataSet& input,
                             const cont::UnknownCellSet& cells,
                             FieldMapper mapper) const;

  /// The same, with new coordinates in place of any field of their name. They come first, unless the input
  /// has coordinates of that name.
  cont::DataSet CreateResultCoordinateSystem(const cont::DataSet& input,
                                             const cont::UnknownCellSet& cells,
                                             const cont::CoordinateSystem& coordinates,
                                             FieldMapper mapper) const;

  /// Whether the field is one to pass.
  bool IsPassed(const cont::DataSet& input, const cont::Field& field) const;

private:
  struct ActiveField
  {
    std::string Name;
    Association Owner = Association::Any;
  };

  cont::DataSet Run(cont::DeviceAdapterId device, const cont::DataSet& input);
  cont::PartitionedDataSet Run(cont::DeviceAdapterId device, const cont::PartitionedDataSet& input);
  const ActiveField& GetActive(IdComponent index) const;
  cont::DataSet PassFields(const cont::DataSet& input, cont::DataSet result, FieldMapper mapper) const;
  static cont::UnknownArrayHandle ToReals(const cont::Field& field, IdComponent components);

  template <typename Narrow, typename Wide>
  static void CastAndCall(const cont::Field& field, auto& function, auto&... arguments)
  {
    const cont::UnknownArrayHandle reals = ToReals(field, vtkmlike::internal::FlatSize<Narrow>);
    if (reals.IsValueType<Narrow>())
    {
      function(reals.AsArrayHandle<cont::ArrayHandle<Narrow>>(), arguments...);
    }
    else
    {
      function(reals.AsArrayHandle<cont::ArrayHandle<Wide>>(), arguments...);
    }
  }

  FieldSelection FieldsToPass{ FieldSelection::Mode::All };
  bool PassCoordinateSystems = true;
  bool UseCoordinateSystemAsField = false;
  bool IsOutputNameChosen = false;
  Id ActiveCoordinates = 0;
  std::string OutputFieldName;
  std::vector<ActiveField> ActiveFields{ 1 };
  Peers* Others = nullptr;
};

/// The base of a filter that gives one result for all partitions and ranks. Override DoExecutePartitions,
/// join the ranks' shares there by GetPeers(), and return one partition.
class VTKMLIKE_EXPORT Reduction : public Filter
{
public:
  Splitting GetSplitting() const final { return { Splitting::Summary }; }

protected:
  cont::DataSet DoExecute(const cont::DataSet& input) final
  {
    return DoExecutePartitions(input).GetPartition(0);
  }
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override = 0;
};

} // namespace vtkmlike::filter
