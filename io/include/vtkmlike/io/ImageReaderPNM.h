#pragma once

#include <vtkmlike/io/ImageReaderBase.h>

namespace vtkmlike::io
{

/// Reads a binary PPM or PGM file, which starts with P6 or P5, of 8 or 16 bits.
class VTKMLIKE_EXPORT ImageReaderPNM : public ImageReaderBase
{
public:
  using ImageReaderBase::ImageReaderBase;

protected:
  void Read() override;
};

} // namespace vtkmlike::io
