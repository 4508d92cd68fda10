#pragma once

#include <vtkmlike/io/ImageWriterBase.h>

namespace vtkmlike::io
{

/// Writes a binary PPM file, whatever its name.
class VTKMLIKE_EXPORT ImageWriterPNM : public ImageWriterBase
{
public:
  using ImageWriterBase::ImageWriterBase;

protected:
  void Write(Id width, Id height, const ColorArrayType& pixels) override;
};

} // namespace vtkmlike::io
