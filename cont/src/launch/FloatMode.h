// A thread's rounding direction, and whether it takes subnormal numbers for zero. A GPU has neither setting,
// and worker threads keep whichever they were started with, so launches use the standard mode throughout.
#pragma once

#include <cfenv>
#include <cstdint>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace vtkmlike::cont::internal
{

/// By default the standard one: round to nearest, and keep subnormals.
class FloatMode
{
public:
  static FloatMode GetCurrent()
  {
    FloatMode mode;
    mode.Bits = ReadControl() & ModeBits;
    // Slower to read, and it changes together with the bits.
    if (mode.Bits != 0 || ModeBits == 0)
    {
      mode.Rounding = std::fegetround();
    }
    return mode;
  }

  bool IsStandard() const { return Bits == 0 && Rounding == FE_TONEAREST; }

  /// Leaves the exception flags and traps as they are.
  void MakeCurrent() const
  {
    std::fesetround(Rounding);
    WriteControl((ReadControl() & ~ModeBits) | Bits);
  }

private:
#if defined(__SSE2__)
  /// In MXCSR: flush to zero, the rounding direction, and denormals are zero.
  static constexpr std::uint64_t ModeBits = 0x8000 | 0x6000 | 0x40;
  static std::uint64_t ReadControl() { return _mm_getcsr(); }
  static void WriteControl(std::uint64_t control) { _mm_setcsr(static_cast<unsigned>(control)); }
#elif defined(__aarch64__)
  /// In FPCR: flush to zero, and the rounding direction.
  static constexpr std::uint64_t ModeBits = 0x1000000 | 0xC00000;
  static std::uint64_t ReadControl()
  {
    std::uint64_t control = 0;
    asm volatile("mrs %0, fpcr" : "=r"(control));
    return control;
  }
  static void WriteControl(std::uint64_t control) { asm volatile("msr fpcr, %0" : : "r"(control)); }
#else
  static constexpr std::uint64_t ModeBits = 0;
  static std::uint64_t ReadControl() { return 0; }
  static void WriteControl(std::uint64_t) {}
#endif

  std::uint64_t Bits = 0;
  int Rounding = FE_TONEAREST;
};

/// Puts the calling thread in the standard mode until the scope ends.
class ScopedStandardFloats
{
public:
  ScopedStandardFloats()
  {
    if (!Saved.IsStandard())
    {
      FloatMode{}.MakeCurrent();
    }
  }
  ScopedStandardFloats(const ScopedStandardFloats&) = delete;
  ScopedStandardFloats& operator=(const ScopedStandardFloats&) = delete;

  ~ScopedStandardFloats()
  {
    if (!Saved.IsStandard())
    {
      Saved.MakeCurrent();
    }
  }

private:
  FloatMode Saved = FloatMode::GetCurrent();
};

} // namespace vtkmlike::cont::internal
