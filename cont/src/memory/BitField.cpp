#include <vtkmlike/cont/BitField.h>

namespace vtkmlike::cont
{

namespace
{

Id CountWords(Id bits)
{
  if (bits < 0)
  {
    internal::ThrowBadValue("A bit field cannot have {} bits.", { bits });
  }
  return vtkmlike::internal::DivideUp(bits, 64);
}

template <typename Element>
exec::internal::BitPortal<Element> Prepare(const ArrayHandle<UInt64>& words,
                                           Id bits,
                                           internal::Access access,
                                           const internal::Destination& destination)
{
  const internal::Lease lease = words.GetStorage().Memory.Prepare(access, destination, 8 * CountWords(bits));
  return { static_cast<Element*>(lease.Data), bits, lease.Guard };
}

} // namespace

void BitField::Allocate(Id bits, CopyFlag preserve) const
{
  Words.Allocate(CountWords(bits), preserve);
  *Count = bits;
}

BitField::ReadPortalType BitField::ReadPortal() const
{
  return Prepare<const UInt64>(Words, *Count, internal::Access::Read, {});
}

BitField::WritePortalType BitField::WritePortal() const
{
  return Prepare<UInt64>(Words, *Count, internal::Access::ReadWrite, {});
}

BitField::ReadPortalType BitField::PrepareForInput(DeviceAdapterId device, Token& token) const
{
  return Prepare<const UInt64>(Words, *Count, internal::Access::Read, { device, &token });
}

BitField::WritePortalType BitField::PrepareForInPlace(DeviceAdapterId device, Token& token) const
{
  return Prepare<UInt64>(Words, *Count, internal::Access::ReadWrite, { device, &token });
}

BitField::WritePortalType BitField::PrepareForOutput(Id bits, DeviceAdapterId device, Token& token) const
{
  const WritePortalType portal =
    Prepare<UInt64>(Words, bits, internal::Access::Overwrite, { device, &token });
  *Count = bits;
  return portal;
}

void BitField::ReleaseResources() const
{
  Words.ReleaseResources();
  *Count = 0;
}

void BitField::FillFrom(Id firstBit, UInt64 pattern) const
{
  const Id first = firstBit / 64;
  if (firstBit % 64 != 0)
  {
    UInt64 shared = 0;
    Words.GetStorage().Memory.Read(8 * first, 8, &shared);
    const UInt64 filled = ~UInt64{ 0 } << firstBit % 64;
    Words.Fill((shared & ~filled) | (pattern & filled), first, first + 1);
  }
  Words.Fill(pattern, CountWords(firstBit));
}

} // namespace vtkmlike::cont
