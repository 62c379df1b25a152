# make           builds build/weft
# make book      installs what is missing, then builds the book into book/
# make test      installs what is missing, then runs every test under the sanitizers
# make bench     times weft beside the peers that are installed
# make fuzz      fuzzes each parser for FUZZ_SECONDS
# make install   installs below DESTDIR and PREFIX; also: make uninstall, make deb

VERSION := 0.1.0
BUILD ?= build
PROGRAM ?= $(BUILD)/weft
PREFIX ?= /usr/local
FUZZ_SECONDS ?= 60
CFLAGS ?= -O2 -g1
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc) --no-print-directory
endif

LIBRARIES := glib-2.0 libcmark-gfm yaml-0.1 lua5.4 cairo harfbuzz harfbuzz-subset fontconfig \
             libxxhash libseccomp
# Libraries that only some books need are loaded on first use, which keeps weft quick to start.
LOADED_LATER := librsvg-2.0 gdk-pixbuf-2.0 libmicrohttpd

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla
INCLUDES = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES) $(LOADED_LATER)))
COMPILE_FLAGS = $(eval COMPILE_FLAGS := -std=c17 -D_GNU_SOURCE -DWEFT_VERSION=$(VERSION) \
                -ffp-contract=off -Isrc $(INCLUDES) $(WARNINGS))$(COMPILE_FLAGS)
LINK_FLAGS = -Wl,--as-needed $(shell pkg-config --libs $(LIBRARIES)) -lhyphen -lcsv -lm
SANITIZE := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

SOURCES := $(wildcard src/*/*.c)
EMBEDDED := $(sort $(shell find templates $(wildcard src/*/embedded) ! -type d) \
            $(foreach list,$(wildcard src/*/embedded.list),$(wildcard $(strip $(file < $(list))))))
OBJECTS := $(SOURCES:src/%.c=$(BUILD)/objects/%.o) $(BUILD)/objects/embedded.o \
           $(BUILD)/objects/identity.o
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(wildcard tests/unit/test_*.c))

.PHONY: all book test bench fuzz install uninstall deb sanitized unit-tests compile-flags clean
.DELETE_ON_ERROR:

all: $(BUILD)/weft

$(BUILD)/weft: $(OBJECTS)
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LINK_FLAGS)

$(BUILD)/objects/%.o: src/%.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(COMPILE_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# The folders are prerequisites so that removing a file is noticed.
$(BUILD)/objects/embedded.o: scripts/embed.sh $(EMBEDDED) $(sort $(dir $(EMBEDDED))) \
                             $(wildcard src/*/embedded.list)
	@mkdir -p $(@D)
	@scripts/embed.sh $(EMBEDDED) | $(CC) -c -x assembler -o $@ -

# Cached results are good only for the weft that made them.
$(BUILD)/objects/identity.o: $(SOURCES) $(wildcard src/*/*.h) $(EMBEDDED)
	@mkdir -p $(@D)
	@echo "const char weft_identity[] = \"$$(cat $^ | sha256sum)\";" | $(CC) -c -x c -o $@ -

$(BUILD)/libweft.a: $(filter-out %/cli/main.o,$(OBJECTS))
	@rm -f $@
	@$(AR) rcsT $@ $^

$(BUILD)/unit/%: tests/unit/%.c $(BUILD)/libweft.a
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(COMPILE_FLAGS) $(CFLAGS) $(LDFLAGS) -MMD -MP -o $@ $< $(BUILD)/libweft.a \
	    $(LINK_FLAGS) -lcmocka

unit-tests: $(UNIT_TESTS)

sanitized:
	@$(MAKE) BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' all unit-tests

book:
	@scripts/setup.sh book
	@$(MAKE) all
	scripts/on-any-kernel.sh $(BUILD)/weft $(BUILD)/weft build

test:
	@scripts/setup.sh test
	@$(MAKE) sanitized
	@scripts/on-any-kernel.sh $(BUILD)/sanitized/weft tests/run.sh

bench:
	@scripts/setup.sh bench
	@$(MAKE) all
	@tests/bench/run.sh

$(BUILD)/fuzzer: tests/fuzz/fuzzer.c tests/fuzz/targets.h $(BUILD)/libweft.a
	$(CC) $(COMPILE_FLAGS) $(CFLAGS) -fsanitize=fuzzer -o $@ $< $(BUILD)/libweft.a $(LINK_FLAGS)

fuzz:
	@scripts/setup.sh book
	@$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
	    CPPFLAGS=-D__SANITIZE_ADDRESS__ \
	    $(BUILD)/fuzz/fuzzer
	@tests/fuzz/run.sh $(BUILD)/fuzz/fuzzer $(FUZZ_SECONDS) $(FUZZ_TARGETS)

INSTALLED = "$(DESTDIR)$(PREFIX)"

install: $(PROGRAM)
	install -D $(PROGRAM) $(INSTALLED)/bin/weft
	scripts/man.sh $(PROGRAM) | install -Dm 644 /dev/stdin $(INSTALLED)/share/man/man1/weft.1
	install -Dm 644 scripts/completion.bash $(INSTALLED)/share/bash-completion/completions/weft
	find README.md CHANGELOG.md docs -type f \
	    -exec install -Dm 644 {} $(INSTALLED)/share/doc/weft/{} ';'

uninstall:
	rm -rf $(INSTALLED)/bin/weft $(INSTALLED)/share/man/man1/weft.1 \
	    $(INSTALLED)/share/bash-completion/completions/weft $(INSTALLED)/share/doc/weft

deb: $(PROGRAM)
	rm -rf $(BUILD)/package
	@$(MAKE) -o $(PROGRAM) install DESTDIR=$(BUILD)/package PREFIX=/usr
	scripts/deb.sh $(BUILD)/package $(VERSION) $(BUILD)

compile-flags:
	$(info $(COMPILE_FLAGS))@:

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d) $(UNIT_TESTS:=.d)
