_vtkmlike_library(exec USES vtkmlike::core)
