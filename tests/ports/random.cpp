// The one function of bcryptprimitives.dll that libraries written in Rust need, and that Wine 8 lacks.
#include <windows.h>
// It needs the types of the first.
#include <ntsecapi.h>

extern "C" __declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE* bytes, SIZE_T count) {
  return RtlGenRandom(bytes, static_cast<ULONG>(count));
}
