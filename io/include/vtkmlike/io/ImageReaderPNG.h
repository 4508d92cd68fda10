#pragma once

#include <vtkmlike/io/ImageReaderBase.h>

namespace vtkmlike::io
{

/// Reads a PNG file of any depth: grey, in colour or with a palette.
class VTKMLIKE_EXPORT ImageReaderPNG : public ImageReaderBase
{
public:
  using ImageReaderBase::ImageReaderBase;

protected:
  void Read() override;
};

} // namespace vtkmlike::io
