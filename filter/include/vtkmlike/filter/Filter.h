#pragma once

#include <vtkmlike/cont/ErrorFilterExecution.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/PartitionedDataSet.h>
#include <vtkmlike/filter/FieldSelection.h>
#include <vtkmlike/filter/Splitting.h>

#include <optional>

namespace vtkmlike::filter
{

/// The base of every filter, which makes a new data set from one that it leaves alone. Write your own by
/// overriding DoExecute.
class VTKMLIKE_EXPORT Filter
{
public:
  using Association = cont::Field::Association;

  virtual ~Filter() = default;

  /// Runs the filter and returns its result. It uses the caller's default device, unless SetInvoker names
  /// another. The library's filters can run on CUDA from any source file.
  VTKMLIKE_PER_BUILD cont::DataSet Execute(const cont::DataSet& input) { return Run(ChooseDevice(), input); }

  /// Runs the filter on a list of partitions. Most filters treat each alone.
  VTKMLIKE_PER_BUILD cont::PartitionedDataSet Execute(const cont::PartitionedDataSet& input)
  {
    return Run(ChooseDevice(), input);
  }

  /// Runs the filter as one of several ranks. mpi::Execute calls this.
  cont::PartitionedDataSet Execute(cont::DeviceAdapterId device,
                                   const cont::PartitionedDataSet& input,
                                   Peers& peers);

  /// Tells mpi::Execute how the filter runs on several ranks, with its present settings. By default it does
  /// not run on them.
  virtual Splitting GetSplitting() const { return {}; }

  /// Makes Execute run on the invoker's device, and throw ErrorBadDevice where the invoker would.
  void SetInvoker(const cont::Invoker& invoker) { Chosen = invoker; }

  /// Whether DoExecute may run for several partitions at once, as VTK-m asks. This library never does that:
  /// partitions take turns, and each has the whole device.
  virtual bool CanThread() const { return true; }
  /// Accepted so that VTK-m code compiles. It changes nothing; see CanThread.
  void SetRunMultiThreadedFilter(bool value) { RunMultiThreadedFilter = value; }
  bool GetRunMultiThreadedFilter() const { return RunMultiThreadedFilter && CanThread(); }
  /// Accepted so that VTK-m code compiles. It changes nothing; see CanThread.
  void SetThreadsPerCPU(Id count) { ThreadsPerCPU = count; }
  Id GetThreadsPerCPU() const { return ThreadsPerCPU; }
  /// Accepted so that VTK-m code compiles. It changes nothing; see CanThread.
  void SetThreadsPerGPU(Id count) { ThreadsPerGPU = count; }
  Id GetThreadsPerGPU() const { return ThreadsPerGPU; }

  /// Which of the input's fields the result gets. By default, all. Ghost marks and the time are passed
  /// whatever is selected. The overloads take the arguments of FieldSelection's constructors.
  void SetFieldsToPass(const FieldSelection& fields) { FieldsToPass = fields; }
  void SetFieldsToPass(std::initializer_list<std::string> names,
                       FieldSelection::Mode mode = FieldSelection::Mode::Select)
  {
    FieldsToPass = FieldSelection(names, mode);
  }
  template <typename = void>
  void SetFieldsToPass(std::initializer_list<FieldSelection::Key> keys,
                       FieldSelection::Mode mode = FieldSelection::Mode::Select)
  {
    FieldsToPass = FieldSelection(keys, mode);
  }
  void SetFieldsToPass(const std::string& name,
                       Association association,
                       FieldSelection::Mode mode = FieldSelection::Mode::Select)
  {
    FieldsToPass = FieldSelection(name, association, mode);
  }
  void SetFieldsToPass(const std::string& name, FieldSelection::Mode mode)
  {
    FieldsToPass = FieldSelection(name, mode);
  }
  /// A selection, on which SetMode is then called.
  template <std::same_as<FieldSelection> Selection>
  void SetFieldsToPass(const Selection& fields, FieldSelection::Mode mode)
  {
    FieldsToPass = fields;
    FieldsToPass.SetMode(mode);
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
  void SetActiveField(IdComponent index, const std::string& name, Association association = Association::Any)
  {
    ActiveField& active = MakeActive(index);
    active.Name = name;
    active.Owner = association;
  }
  const std::string& GetActiveFieldName(IdComponent index = 0) const { return GetActive(index).Name; }
  Association GetActiveFieldAssociation(IdComponent index = 0) const { return GetActive(index).Owner; }
  /// How many active fields there are: one more than the highest index that has been set, and at least 1.
  IdComponent GetNumberOfActiveFields() const { return static_cast<IdComponent>(ActiveFields.size()); }

  /// Whether coordinates take the place of an active field, which is field 0 unless an index is given. It is
  /// off by default, except in the filters that move or measure points.
  void SetUseCoordinateSystemAsField(bool use) { SetUseCoordinateSystemAsField(0, use); }
  void SetUseCoordinateSystemAsField(IdComponent index, bool use) { MakeActive(index).IsCoordinates = use; }
  bool GetUseCoordinateSystemAsField(IdComponent index = 0) const { return GetActive(index).IsCoordinates; }

  /// The index of the input's coordinate system that the filter uses. By default, 0. The one for field 0
  /// gives the positions of the points; the others matter only with SetUseCoordinateSystemAsField.
  void SetActiveCoordinateSystem(Id system) { SetActiveCoordinateSystem(0, system); }
  void SetActiveCoordinateSystem(IdComponent index, Id system) { MakeActive(index).System = system; }
  Id GetActiveCoordinateSystemIndex(IdComponent index = 0) const { return GetActive(index).System; }

protected:
  /// Within DoExecute, this runs worklets on the device that Execute chose.
  cont::Invoker Invoke;

  /// For a constructor: the output's name until the caller sets one.
  void SetDefaultOutputFieldName(const std::string& name) { OutputFieldName = name; }

  /// Does the filter's work on one data set.
  virtual cont::DataSet DoExecute(const cont::DataSet& input) = 0;

  /// Does the filter's work on a list of partitions. By default it calls DoExecute on each.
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
    return input.GetCoordinateSystem(GetActiveCoordinateSystemIndex()).GetData();
  }

  /// Calls `function(array, arguments...)` with a stored array of floats or doubles. Integers are copied:
  /// those of up to 16 bits to floats, and wider ones to doubles.
  template <typename Function, typename... Arguments>
  static void CastAndCallScalarField(const cont::Field& field, Function&& function, Arguments&&... arguments)
  {
    CastAndCall<Float32, Float64>(field.GetData(), field.GetName(), function, arguments...);
  }
  template <typename Function, typename... Arguments>
  static void CastAndCallScalarField(const cont::UnknownArrayHandle& array,
                                     Function&& function,
                                     Arguments&&... arguments)
  {
    CastAndCall<Float32, Float64>(array, "", function, arguments...);
  }

  /// Calls `function(array, arguments...)` with a stored array of Vecs of `Size` floats or doubles. Integers
  /// are copied as by CastAndCallScalarField.
  template <IdComponent Size, typename Function, typename... Arguments>
  static void CastAndCallVecField(const cont::Field& field, Function&& function, Arguments&&... arguments)
  {
    CastAndCall<Vec<Float32, Size>, Vec<Float64, Size>>(field.GetData(), field.GetName(), function,
                                                        arguments...);
  }
  template <IdComponent Size, typename Function, typename... Arguments>
  static void CastAndCallVecField(const cont::UnknownArrayHandle& array,
                                  Function&& function,
                                  Arguments&&... arguments)
  {
    CastAndCall<Vec<Float32, Size>, Vec<Float64, Size>>(array, "", function, arguments...);
  }

  /// Calls `function(array, arguments...)` with an ArrayHandleRuntimeVec of floats or doubles, for a field of
  /// any number of components.
  static void CastAndCallVariableVecField(const cont::UnknownArrayHandle& array,
                                          auto&& function,
                                          auto&&... arguments)
  {
    const cont::UnknownArrayHandle reals = ToReals(array, "", array.GetNumberOfComponentsFlat());
    if (reals.IsBaseComponentType<Float32>())
    {
      function(reals.AsArrayHandle<cont::ArrayHandleRuntimeVec<Float32>>(), arguments...);
    }
    else
    {
      function(reals.AsArrayHandle<cont::ArrayHandleRuntimeVec<Float64>>(), arguments...);
    }
  }
  static void CastAndCallVariableVecField(const cont::Field& field, auto&& function, auto&&... arguments)
  {
    CastAndCallVariableVecField(field.GetData(), function, arguments...);
  }

  /// Adds a field that the filter has made. If the result has one of its name and association, the new one
  /// gets an unused name, unless it is coordinates or has the name that the caller gave to
  /// SetOutputFieldName.
  void AddNewField(cont::DataSet& result, const cont::Field& field) const;

  /// Returns a data set with the input's cells and the fields to pass.
  cont::DataSet CreateResult(const cont::DataSet& input) const;
  /// Returns the input's cells and the fields to pass, with one more field that is added as by AddNewField.
  cont::DataSet CreateResultField(const cont::DataSet& input, const cont::Field& field) const;
  cont::DataSet CreateResultField(const cont::DataSet& input,
                                  const std::string& name,
                                  Association association,
                                  const cont::UnknownArrayHandle& values) const
  {
    return CreateResultField(input, cont::Field(name, association, values));
  }
  /// CreateResultField for a new point field.
  cont::DataSet CreateResultFieldPoint(const cont::DataSet& input,
                                       const std::string& name,
                                       const cont::UnknownArrayHandle& values) const
  {
    return CreateResultField(input, cont::make_FieldPoint(name, values));
  }
  /// CreateResultField for a new cell field.
  cont::DataSet CreateResultFieldCell(const cont::DataSet& input,
                                      const std::string& name,
                                      const cont::UnknownArrayHandle& values) const
  {
    return CreateResultField(input, cont::make_FieldCell(name, values));
  }

  /// Returns a data set with new cells. `mapper(result, field)` is called for each field to pass, and adds to
  /// the result what that field becomes.
  template <typename Mapper>
  cont::DataSet CreateResult(const cont::DataSet& input,
                             const cont::UnknownCellSet& cells,
                             Mapper&& mapper) const
  {
    return PassFields(input, cells, nullptr, AsConst(mapper));
  }

  /// Returns a data set with new cells and new coordinates, and maps the other fields as CreateResult does.
  /// The coordinates replace any field of their name. They come first, unless the input has coordinates of
  /// that name.
  template <typename Mapper>
  cont::DataSet CreateResultCoordinateSystem(const cont::DataSet& input,
                                             const cont::UnknownCellSet& cells,
                                             const cont::CoordinateSystem& coordinates,
                                             Mapper&& mapper) const
  {
    return PassFields(input, cells, &coordinates, AsConst(mapper));
  }
  template <typename Mapper>
  cont::DataSet CreateResultCoordinateSystem(const cont::DataSet& input,
                                             const cont::UnknownCellSet& cells,
                                             const std::string& name,
                                             const cont::UnknownArrayHandle& coordinates,
                                             Mapper&& mapper) const
  {
    return CreateResultCoordinateSystem(input, cells, cont::CoordinateSystem(name, coordinates), mapper);
  }

  /// For DoExecutePartitions: the partitions of `made`, with those of the input's own fields that are to
  /// pass. They pass as they are, or through `mapper(result, field)`.
  cont::PartitionedDataSet CreateResult(const cont::PartitionedDataSet& input,
                                        const cont::PartitionedDataSet& made) const;
  template <typename Mapper>
  cont::PartitionedDataSet CreateResult(const cont::PartitionedDataSet& input,
                                        const cont::PartitionedDataSet& made,
                                        Mapper&& mapper) const
  {
    cont::PartitionedDataSet result(made.GetPartitions());
    for (IdComponent index = 0; index < input.GetNumberOfFields(); ++index)
    {
      if (FieldsToPass.IsFieldSelected(input.GetField(index)))
      {
        mapper(result, input.GetField(index));
      }
    }
    return result;
  }

  /// Whether the field is one to pass.
  bool IsPassed(const cont::DataSet& input, const cont::Field& field) const;

private:
  struct ActiveField
  {
    std::string Name;
    Association Owner = Association::Any;
    bool IsCoordinates = false;
    Id System = 0;
  };

  VTKMLIKE_PER_BUILD cont::DeviceAdapterId ChooseDevice() const
  {
    return Chosen ? Chosen->GetDevice() : cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{});
  }

  cont::DataSet Run(cont::DeviceAdapterId device, const cont::DataSet& input);
  cont::PartitionedDataSet Run(cont::DeviceAdapterId device, const cont::PartitionedDataSet& input);
  const ActiveField& GetActive(IdComponent index) const;
  ActiveField& MakeActive(IdComponent index);
  cont::DataSet PassFields(const cont::DataSet& input,
                           const cont::UnknownCellSet& cells,
                           const cont::CoordinateSystem* coordinates,
                           cont::internal::FunctionRef<cont::DataSet&, const cont::Field&> mapper) const;
  static cont::UnknownArrayHandle ToReals(const cont::UnknownArrayHandle& values,
                                          const std::string& name,
                                          IdComponent components);

  /// A FunctionRef takes neither a plain function nor an object that the call changes.
  template <typename Mapper>
  static auto AsConst(Mapper& mapper)
  {
    return [&mapper](cont::DataSet& result, const cont::Field& field) { mapper(result, field); };
  }

  template <typename Narrow, typename Wide>
  static void CastAndCall(const cont::UnknownArrayHandle& values,
                          const std::string& name,
                          auto& function,
                          auto&... arguments)
  {
    const cont::UnknownArrayHandle reals = ToReals(values, name, vtkmlike::internal::FlatSize<Narrow>);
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
  bool IsOutputNameChosen = false;
  bool RunMultiThreadedFilter = false;
  Id ThreadsPerCPU = 4;
  Id ThreadsPerGPU = 8;
  std::optional<cont::Invoker> Chosen;
  std::string OutputFieldName;
  std::vector<ActiveField> ActiveFields{ 1 };
  Peers* Others = nullptr;
};

/// The base of a filter that gives one result for all partitions and ranks. Override DoExecutePartitions,
/// join the ranks' shares there by GetPeers(), and return one partition; or one for each of the input's, with
/// the result for all as global fields.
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
