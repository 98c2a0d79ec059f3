ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/include
# Throughout, a member that an initializer leaves out is meant to be zero.
AM_CFLAGS = -std=gnu11 -pthread -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wno-missing-field-initializers
if WERROR
AM_CFLAGS += -Werror
endif

lib_LTLIBRARIES =
bin_PROGRAMS =
noinst_PROGRAMS =
noinst_LTLIBRARIES =
check_PROGRAMS =
check_LTLIBRARIES =
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA =
TESTS =
CLEANFILES =
EXTRA_DIST = README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT dev docs tools/chart.py \
	$(srcdir)/tools/*.sh

include kernels/kernels.am
include src/library.am
include backends/backends.am
include cli/cli.am
include examples/examples.am
include tests/tests.am
include tests/checkers/checkers.am
include tests/tiny/tiny.am
include tests/fuzz/fuzz.am
include mpi/mpi.am
include compat/compat.am
include bindings/bindings.am
include install.am
