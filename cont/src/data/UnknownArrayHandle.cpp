#include <vtkmlike/cont/UnknownArrayHandle.h>

#include <vtkmlike/cont/Logging.h>

namespace vtkmlike::cont
{

namespace
{

using internal::ComponentPlace;

class InterleavedArray final : public internal::ErasedArray
{
public:
  InterleavedArray(const internal::Buffer& memory, ScalarType scalar, IdComponent components)
    : ErasedArray(scalar, components)
    , Memory(memory)
  {
  }

  Id GetNumberOfValues() const override
  {
    return Memory.GetNumberOfBytes() / internal::SizeOf(Scalar) / Components;
  }
  const internal::Buffer* GetInterleaved() const override { return &Memory; }
  std::optional<internal::StridedPlace> FindStrided() const override
  {
    return internal::StridedPlace::Of(Memory, GetNumberOfValues(), Components);
  }
  std::vector<ComponentPlace> FindPlaces(DeviceAdapterId, internal::ComponentRange wanted) const override
  {
    return PlacesIn(Memory, wanted);
  }
  void ReleaseResourcesExecution() const override { Memory.ReleaseResourcesExecution(); }
  void ReleaseResources() const override { Memory.ReleaseResources(); }

private:
  internal::Buffer Memory;
};

std::string NameOf(ScalarType scalar, IdComponent components)
{
  const char* const kind =
    scalar >= ScalarType::Float32 ? "Float" : (static_cast<int>(scalar) % 2 == 0 ? "Int" : "UInt");
  const std::string name = kind + std::to_string(8 * internal::SizeOf(scalar));
  return components == 1 ? name : "Vec<" + name + ", " + std::to_string(components) + ">";
}

} // namespace

Id internal::ErasedArray::GetValueBytes() const
{
  return SizeOf(Scalar) * Components;
}

std::vector<ComponentPlace> internal::ErasedArray::PlacesIn(const Buffer& interleaved,
                                                            ComponentRange wanted) const
{
  const Id step = interleaved.GetNumberOfBytes() > 0 ? SizeOf(Scalar) : 0;
  std::vector<ComponentPlace> places;
  for (IdComponent component = wanted.First; component < wanted.End; ++component)
  {
    places.push_back({ interleaved, component * step, GetValueBytes() });
  }
  return places;
}

UnknownArrayHandle::UnknownArrayHandle(const internal::Buffer& interleaved,
                                       ScalarType scalar,
                                       IdComponent components)
  : Array(std::make_shared<InterleavedArray>(interleaved, scalar, components))
{
  const Id numbers = interleaved.GetNumberOfBytes() / internal::SizeOf(scalar);
  if (components < 1 || numbers % components != 0)
  {
    internal::ThrowBadValue("An array of {} numbers cannot be cut into values of {} components.",
                            { numbers, components });
  }
}

const internal::ErasedArray& UnknownArrayHandle::GetErased() const
{
  if (!Array)
  {
    internal::ThrowBadValue("This UnknownArrayHandle holds no array.");
  }
  return *Array;
}

std::string UnknownArrayHandle::GetBaseComponentTypeName() const
{
  return Array ? NameOf(Array->Scalar, 1) : "nothing";
}

std::string UnknownArrayHandle::GetValueTypeName() const
{
  return Array ? NameOf(Array->Scalar, Array->Components) : "nothing";
}

std::string UnknownArrayHandle::GetStorageTypeName() const
{
  return Array ? TypeToString(Array->GetStorageType()) : "nothing";
}

std::string UnknownArrayHandle::GetArrayTypeName() const
{
  return Array ? "ArrayHandle<" + GetValueTypeName() + ", " + GetStorageTypeName() + ">" : "nothing";
}

UnknownArrayHandle UnknownArrayHandle::NewInstance() const
{
  const std::shared_ptr<const internal::ErasedArray> made = Array ? Array->NewInstance() : nullptr;
  return made || !Array ? UnknownArrayHandle(made) : NewInstanceBasic();
}

UnknownArrayHandle UnknownArrayHandle::NewInstanceBasic() const
{
  return { {}, GetErased().Scalar, Array->Components };
}

UnknownArrayHandle UnknownArrayHandle::NewInstanceFloatBasic() const
{
  return { {}, internal::ScalarTypeOf<FloatDefault>, GetErased().Components };
}

void UnknownArrayHandle::Allocate(Id count, CopyFlag preserve) const
{
  if (GetErased().GetInterleaved() == nullptr)
  {
    throw ErrorBadType(
      "Only a stored array can be resized through an UnknownArrayHandle; use NewInstanceBasic.");
  }
  Array->GetInterleaved()->Resize(
    internal::CountBytes(count, static_cast<std::size_t>(Array->GetValueBytes())), preserve);
}

void UnknownArrayHandle::ReleaseResourcesExecution() const
{
  if (Array)
  {
    Array->ReleaseResourcesExecution();
  }
}

void UnknownArrayHandle::ReleaseResources() const
{
  if (Array)
  {
    Array->ReleaseResources();
  }
}

void UnknownArrayHandle::ThrowUnlisted() const
{
  throw ErrorBadType("The array is " + GetArrayTypeName() +
                     ", which the lists of types and storages do not have.");
}

void UnknownArrayHandle::ThrowNot(ScalarType scalar, IdComponent components) const
{
  const std::string wanted = NameOf(scalar, components);
  throw ErrorBadType(GetValueTypeName() == wanted
                       ? "The array holds " + wanted +
                         ", but is not stored as the type that was asked for; use ArrayCopyShallowIfPossible."
                       : "The array holds " + GetValueTypeName() + ", but " + wanted + " was asked for.");
}

ComponentPlace UnknownArrayHandle::GetPlace(ScalarType scalar, IdComponent component) const
{
  if (GetErased().Scalar != scalar)
  {
    ThrowNot(scalar, Array->Components);
  }
  internal::RequireComponent(component, Array->Components);
  return Array->FindPlaces(DeviceAdapterTagUndefined{}, { component, component + 1 }).front();
}

} // namespace vtkmlike::cont
