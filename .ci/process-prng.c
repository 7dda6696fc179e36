// Rust gets its random numbers from ProcessPrng in bcryptprimitives.dll, which Wine 8 lacks. This
// stands in for that library under Wine, and is no part of any download.

#include <windows.h>

BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG length);

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length) {
    return SystemFunction036(buffer, (ULONG)length);
}
