# The libraries, `make install`, `make uninstall` and `make dist`.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
DOCDIR ?= $(DATADIR)/doc/nqueens
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
NM ?= $(shell $(CC) -print-prog-name=nm)

VERSION := $(shell sed -n 's/.*define NQ_VERSION "\(.*\)"/\1/p' src/nqueens.h)
SONAME := libnqueens.so.$(firstword $(subst ., ,$(VERSION)))
SHARED_LIBRARY := libnqueens.so.$(VERSION)

MAN_PAGE = $(MANDIR)/man1/nqueens.1
BASH_COMPLETION = $(DATADIR)/bash-completion/completions/nqueens
ZSH_COMPLETION = $(DATADIR)/zsh/site-functions/_nqueens
SLURM_SCRIPT = $(BINDIR)/nqueens-slurm-count
CMAKE_DIRECTORY = $(LIBDIR)/cmake/nqueens
CMAKE_FILES := nqueensConfig.cmake nqueensConfigVersion.cmake

# They keep their paths below DOCDIR, so that the links between the pages work.
DOC_FILES := README.md CHANGELOG.md \
	$(wildcard $(foreach directory,docs results results/*,$(directory)/*.md $(directory)/*.svg))

.PHONY: install uninstall dist
all: $(BUILD)/libnqueens.a $(BUILD)/$(SHARED_LIBRARY)

# A partial link lets objcopy make the internal symbols local, so that none conflicts with a caller's.
$(BUILD)/libnqueens.o: $(LIBRARY_OBJECTS)
	$(CC) -r -nostdlib $^ -o $@
	$(OBJCOPY) --localize-hidden --wildcard --keep-global-symbol='nq_*' $@

$(BUILD)/libnqueens.a: $(BUILD)/libnqueens.o
	$(AR) rcs $@ $<

$(BUILD)/$(SHARED_LIBRARY): $(BUILD)/libnqueens.o
	$(LINK) -shared -Wl,-soname,$(SONAME)

# The OpenMP runtime that libnqueens.o calls. -fopenmp would select that of the caller's compiler.
# LLVM's is two levels above clang's resource directory, where other compilers do not search.
OPENMP_LIBS = $(if $(findstring __kmpc_,$(shell $(NM) -u $(BUILD)/libnqueens.o)), \
	-L$(abspath $(shell $(CC) -print-resource-dir)/../..) -lomp, -lgomp -pthread -ldl)
STATIC_LIBS = $(strip $(OPENMP_LIBS) $(LIBS))

# $(call install_output,COMMAND,FILE): installs COMMAND's stdout. The install of uutils cannot
# replace a file from a pipe.
install_output = file=$$(mktemp) && trap 'rm "$$file"' EXIT && $(1) >"$$file" && \
	install -D -m 644 "$$file" "$(DESTDIR)$(2)"

FILL_TEMPLATE = sed $(foreach name,VERSION SONAME SHARED_LIBRARY STATIC_LIBS,-e 's|@$(name)@|$($(name))|') \
	-e "s|@RELATIVE_INCLUDEDIR@|$$(realpath -ms --relative-to="$(LIBDIR)" "$(INCLUDEDIR)")|"

define PKG_CONFIG_FILE
libdir=$(LIBDIR)
includedir=$(INCLUDEDIR)

Name: nqueens
Description: Exact, fast counts of N-Queens solutions
Version: $(VERSION)
Cflags: -I"$${includedir}"
Libs: -L"$${libdir}" -lnqueens
endef

install: export PKG_CONFIG_FILE := $(PKG_CONFIG_FILE)
install: all
	install -D -t "$(DESTDIR)$(BINDIR)" $(BUILD)/nqueens
	install -D -m 644 -t "$(DESTDIR)$(INCLUDEDIR)" src/nqueens.h
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $(BUILD)/libnqueens.a $(BUILD)/$(SHARED_LIBRARY)
	ln -sf $(SHARED_LIBRARY) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libnqueens.so"
	$(call install_output,printf '%s\n' "$$PKG_CONFIG_FILE" 'Libs.private: $(STATIC_LIBS)',$(LIBDIR)/pkgconfig/nqueens.pc)
	for name in $(CMAKE_FILES); do \
		($(call install_output,$(FILL_TEMPLATE) make/cmake/$$name.in,$(CMAKE_DIRECTORY)/$$name)) || exit; \
	done
	install -D scripts/slurm-count "$(DESTDIR)$(SLURM_SCRIPT)"
	for file in $(DOC_FILES); do install -D -m 644 $$file "$(DESTDIR)$(DOCDIR)/$$file" || exit; done
	install -D -m 644 docs/nqueens.1 "$(DESTDIR)$(MAN_PAGE)"
	install -D -m 644 completions/nqueens.bash "$(DESTDIR)$(BASH_COMPLETION)"
	install -D -m 644 completions/_nqueens "$(DESTDIR)$(ZSH_COMPLETION)"

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/nqueens" "$(DESTDIR)$(SLURM_SCRIPT)" "$(DESTDIR)$(INCLUDEDIR)/nqueens.h" \
		"$(DESTDIR)$(MAN_PAGE)" "$(DESTDIR)$(BASH_COMPLETION)" "$(DESTDIR)$(ZSH_COMPLETION)" \
		$(foreach file,libnqueens.a libnqueens.so $(SONAME) $(SHARED_LIBRARY) pkgconfig/nqueens.pc, \
			"$(DESTDIR)$(LIBDIR)/$(file)") \
		$(foreach file,$(CMAKE_FILES),"$(DESTDIR)$(CMAKE_DIRECTORY)/$(file)") \
		$(foreach file,$(DOC_FILES),"$(DESTDIR)$(DOCDIR)/$(file)")
	for directory in "$(DESTDIR)$(CMAKE_DIRECTORY)" "$(DESTDIR)$(DOCDIR)"; do \
		[ ! -d "$$directory" ] || find "$$directory" -type d -empty -delete; \
	done

# The last commit, without changes to the working tree.
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=nqueens-$(VERSION)/ -o $(BUILD)/nqueens-$(VERSION).tar.gz HEAD
