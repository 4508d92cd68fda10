// Stands in for libcuda.so.1 on a machine whose driver is older than the toolkit.

extern "C" int cuDriverGetVersion(int* version)
{
  *version = 11040;
  return 0;
}
