# make setup    install the Debian packages that are missing
# make          build build/mudkiln
# make run      serve the stock world on 127.0.0.1:4000, with its database in state/
# make test     every test, under ASan and UBSan
# make lint     formatters, linters, warnings as errors and the layer check
# make format   rewrite the code as the formatters want it
# make bench    measure the server beside a bare libevent one

PACKAGES := gcc libc6-dev pkg-config libevent-dev libsqlite3-dev libjansson-dev libsodium-dev \
	libutf8proc-dev libstb-dev libinih-dev liblua5.4-dev libsystemd-dev dpkg-dev \
	check python3 python3-jsonschema systemd man-db \
	clang-format clang-tidy black flake8 shellcheck shfmt
LIBRARIES := libevent_core libevent_extra sqlite3 jansson libsodium libutf8proc stb inih lua5.4 libsystemd

CFLAGS ?= -O2 -g -flto=auto -D_FORTIFY_SOURCE=2 -fstack-protector-strong
SANITIZE := -O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all \
	-fsanitize=address,undefined,float-cast-overflow
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wformat=2 -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wundef
# These ask pkg-config only when they are used, which is after `setup` has run.
COMPILE = -std=c17 -D_GNU_SOURCE -pthread -Iinclude -Isrc $(WARNINGS) $(CPPFLAGS) \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES)))
LINK = $(LDFLAGS) -pthread $(shell pkg-config --libs $(LIBRARIES)) -lm

SOURCES := $(sort $(shell find src -name '*.c'))
UNIT_SOURCES := $(wildcard tests/unit/*.c) $(filter-out src/server/main.c,$(SOURCES))
C_FILES := $(sort $(shell find src include tests -name '*.[ch]'))
PARALLEL := --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j$(shell nproc))

.PHONY: all setup run test lint format bench clean tidy
.DELETE_ON_ERROR:

all:
	@$(MAKE) $(PARALLEL) build/mudkiln

ifneq ($(filter setup,$(MAKECMDGOALS)),)
all test lint format bench: | setup
endif

setup:
	@if ! command -v apt-get >/dev/null; then \
		echo "Install your system's equivalents of these Debian packages: $(PACKAGES)"; exit 0; fi; \
	missing=$$(for package in $(PACKAGES); do \
		dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' \
			|| echo $$package; done); \
	[ -n "$$missing" ] || exit 0; \
	sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
	echo Installing $$missing; \
	$$sudo apt-get update -qq && \
	$$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $$missing

run: all
	@mkdir -p state
	build/mudkiln serve --listen 127.0.0.1:4000 --db state/mudkiln.db --set start_room=kilnford:green

test:
	@$(MAKE) $(PARALLEL) build/mudkiln-sanitized build/unit-tests
	@python3 tests/run.py

lint:
	clang-format --dry-run --Werror $(C_FILES)
	black --quiet --check --diff --line-length 100 tests
	flake8 tests
	shfmt --diff .ci/run
	shellcheck .ci/run
	python3 tests/lint/layers.py
	@$(MAKE) $(PARALLEL) tidy

format:
	clang-format -i $(C_FILES)
	black --quiet --line-length 100 tests
	shfmt --write .ci/run

bench:
	@$(MAKE) $(PARALLEL) build/mudkiln build/bench-floor build/bench-load
	@python3 tests/bench/bench.py

clean:
	rm -rf build

build/mudkiln: $(SOURCES:%.c=build/release/%.o)
	@echo "link    $@"
	@$(CC) $(CFLAGS) -o $@ $^ $(LINK)

build/mudkiln-sanitized: $(SOURCES:%.c=build/sanitized/%.o)
	@echo "link    $@"
	@$(CC) $(SANITIZE) -o $@ $^ $(LINK)

build/unit-tests: $(UNIT_SOURCES:%.c=build/sanitized/%.o)
	@echo "link    $@"
	@$(CC) $(SANITIZE) -o $@ $^ $(LINK) $(shell pkg-config --libs check)

build/bench-%: tests/bench/%.c Makefile
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(CC) $(COMPILE) $(CFLAGS) -o $@ $< $(LINK)

build/release/%.o: %.c Makefile
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(CC) $(COMPILE) $(CFLAGS) -MMD -MP -c -o $@ $<

build/sanitized/%.o: %.c Makefile
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(CC) $(COMPILE) $(SANITIZE) -MMD -MP -c -o $@ $<

tidy: $(patsubst %.c,build/lint/%.o,$(filter %.c,$(C_FILES)))

build/lint/%.o: %.c .clang-tidy Makefile
	@mkdir -p $(@D)
	@echo "lint    $<"
	@clang-tidy --quiet $< -- $(COMPILE) -fno-caret-diagnostics
	@$(CC) $(COMPILE) $(CFLAGS) -fno-lto -Werror -MMD -MP -c -o $@ $<

-include $(shell find build -name '*.d' 2>/dev/null)
