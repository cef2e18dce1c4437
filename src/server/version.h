// The program's version. The Makefile reads it from here too.
#pragma once

#define VERSION "0.3.0"
