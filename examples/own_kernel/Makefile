# Builds against an installed zkiln: `make sumcheck-cuda` or `make sumcheck-opencl`.

KERNEL_FOLDER := $(shell pkg-config --variable=kerneldir zkiln)
CPPFLAGS += $(shell pkg-config --cflags zkiln)
LDLIBS += $(shell pkg-config --libs zkiln)
NVCC ?= nvcc

all: sumcheck-cuda sumcheck-opencl

main.o: launch.h ../must.h

sumcheck-cuda: main.o cuda.cu launch.h sumcheck.h
	$(NVCC) $(CPPFLAGS) $(NVCCFLAGS) -I$(KERNEL_FOLDER) -o $@ main.o cuda.cu $(LDLIBS)

sumcheck-opencl: main.o opencl.c launch.h
	$(CC) $(CPPFLAGS) $(CFLAGS) '-DKERNEL_FOLDER="$(KERNEL_FOLDER)"' -o $@ main.o opencl.c \
		$(LDLIBS) -lOpenCL
