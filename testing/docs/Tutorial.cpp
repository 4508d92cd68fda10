// The tutorial's blocks, in order, are one program.
#include <tutorial.1.cpp>
#include <tutorial.2.cpp>
#include <tutorial.3.cpp>
#include <tutorial.4.cpp>
#include <tutorial.5.cpp>
#include <tutorial.6.cpp>
#include <tutorial.7.cpp>
