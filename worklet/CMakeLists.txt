_vtkmlike_library(worklet USES vtkmlike::cont)
