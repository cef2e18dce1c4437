# make setup    install the missing Debian packages that the goals beside it need, as in `make setup run`
# make          build build/mudkiln
# make run      serve the stock world on 127.0.0.1:4000 and to browsers on :4080, with its database in state/
# make test     every test, under ASan and UBSan
# make lint     formatters, linters, warnings as errors, and the checks on layers and circles
# make format   rewrite the code as the formatters want it
# make pot      list what players read, for translators, in data/server.pot
# make bench    measure the server beside a bare libevent one
# make economy  fifty bots make a living in the stock world, for ECONOMY_HOURS from ECONOMY_SEED
# make fuzz     libFuzzer on each parser, for FUZZ_SECONDS each; or on those of FUZZ_TARGETS
# make soak     random commands for half an hour, and 1,500 kills
# make coverage the share of src's lines that the tests run
# make install  the program, the stock world, the manual and the units, under DESTDIR and PREFIX
# make deb      a Debian package, in build/

PREFIX ?= /usr/local
SYSCONFDIR ?= $(if $(filter /usr /usr/local,$(PREFIX)),,$(PREFIX))/etc
VERSION := $(shell sed -n 's/^.define VERSION "\(.*\)"/\1/p' src/server/version.h)

# The Debian packages that each goal needs, beyond those for all.
FOR_all := $(if $(filter clang,$(CC)),clang llvm,gcc) libc6-dev pkg-config libevent-dev libsqlite3-dev libjansson-dev \
	libsodium-dev libutf8proc-dev libicu-dev libstb-dev libinih-dev liblua5.4-dev libsystemd-dev zlib1g-dev \
	libzstd-dev libssl-dev libwslay-dev libcrypt-dev libexpat1-dev gettext
FOR_run := libjs-codemirror
FOR_install := $(FOR_run)
FOR_deb := debhelper
FOR_bench := python3 openssl
FOR_fuzz := clang libclang-rt-dev python3
FOR_soak := check python3
FOR_format := clang-format black shfmt eslint
FOR_lint := $(FOR_format) check python3 clang-tidy flake8 shellcheck node-typescript lua-check libjs-codemirror
# Debian's npm can conflict with a Node.js from elsewhere, which has its own.
FOR_test := $(FOR_run) $(FOR_deb) $(FOR_soak) lintian node-dagre-layout libfaketime strace python3-jsonschema \
	systemd man-db openssl inetutils-telnet tintin++ tf5 chromium chromium-driver firefox-esr lua5.1 \
	$(if $(shell command -v npm),,npm)
FOR_coverage := $(FOR_test)
GOALS := $(MAKECMDGOALS)
PACKAGES := $(sort $(foreach goal,all $(GOALS),$(FOR_$(goal))))
# The accessibility checker, from npm as Debian lacks it. Only the tests use it.
AXE := build/axe/axe-core@4.14.1
LIBRARIES := libevent_core libevent_extra libevent_openssl openssl sqlite3 jansson libsodium libutf8proc stb inih lua5.4 \
	icu-i18n icu-uc libsystemd zlib libzstd libxcrypt expat

CFLAGS ?= -O2 -g -flto=auto -D_FORTIFY_SOURCE=2 -fstack-protector-strong
SANITIZE := -O1 -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all \
	-fsanitize=address,undefined,float-cast-overflow
# Clang also warns of what stb_ds's macros do, and of enums that serve as plain constants.
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wformat=2 -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wundef \
	$(if $(findstring clang,$(CC)),-Wno-cast-qual -Wno-enum-float-conversion -Wno-enum-enum-conversion)
# These ask pkg-config only when they are used, which is after `setup` has run.
COMPILE = -std=c17 -D_GNU_SOURCE -pthread -Iinclude -Isrc -Itests $(WARNINGS) $(CPPFLAGS) \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES)))
LDFLAGS ?= -Wl,-z,relro,-z,now
LINK = $(LDFLAGS) -pthread $(shell pkg-config --libs $(LIBRARIES)) -lwslay -lm

SOURCES := $(sort $(shell find src -name '*.c'))
TARGET_SOURCES := tests/fuzz/targets.c tests/fuzz/invariants.c $(filter-out src/server/main.c,$(SOURCES))
UNIT_SOURCES := $(wildcard tests/unit/*.c) $(TARGET_SOURCES)
ECONOMY_SOURCES := $(wildcard tests/bench/economy/*.c) $(filter-out src/server/main.c,$(SOURCES))
ECONOMY_SEED ?= 1
ECONOMY_HOURS ?= 100
FUZZ_SECONDS ?= 600
# How far the static analyzer follows each function. Its own default, 225000, takes four times as long.
ANALYZER_STEPS ?= 40000
SCRIPTS := .ci/run data/service/debian/postinst data/service/completion.bash
C_FILES := $(sort $(shell find src include tests -name '*.[ch]'))
# Debian's ESLint finds its modules by itself only under Debian's own Node.js.
ESLINT := NODE_PATH=/usr/share/nodejs eslint --format unix
PARALLEL := --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j$(shell nproc))

.PHONY: all setup run test lint format pot bench economy fuzz soak coverage install deb clean tidy
.DELETE_ON_ERROR:

all:
	@$(MAKE) $(PARALLEL) build/mudkiln

ifneq ($(filter setup,$(MAKECMDGOALS)),)
all test lint format pot bench economy fuzz soak coverage install deb: | setup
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

$(AXE):
	npm install --prefix $(@D) --no-save --ignore-scripts --no-audit --no-fund --no-update-notifier $(@F)
	@touch $@

run: all
	@mkdir -p state
	build/mudkiln serve --listen 127.0.0.1:4000 --db state/mudkiln.db --set start_room=kilnford:green \
		--set web_listen=127.0.0.1:4080

test:
	@$(MAKE) $(PARALLEL) build/mudkiln build/mudkiln-sanitized build/unit-tests $(AXE)
	@python3 tests/run.py

lint:
	@clang-format --dry-run --Werror $(C_FILES)
	black --quiet --check --diff --line-length 100 tests
	flake8 tests
	$(ESLINT) data/web/*.js data/web/build/*.js
	luacheck --quiet --config tests/mudlet/.luacheckrc data/web/mudlet.lua tests/mudlet
	luacheck --quiet --config data/families/scripts/.luacheckrc data/families/scripts
	tsc --project data/web/jsconfig.json
	shfmt --diff $(SCRIPTS)
	shellcheck $(SCRIPTS)
	python3 tests/lint/layers.py
	python3 tests/lint/control_flow.py
	python3 tests/lint/sentences.py
	@$(TEMPLATE) | cmp -s - data/server.pot || { echo "data/server.pot is out of date; run 'make pot'."; false; }
	@sed -n '/^```c$$/,/^```$$/{/^```/!p}' docs/contributing.md | $(CC) $(COMPILE) -Werror -fsyntax-only -x c -
	@! grep -rnE '%\.[0-9]+s' src || { echo "That can cut a character in two; use CLIPPED."; false; }
	@$(MAKE) $(PARALLEL) tidy
	@python3 tests/lint/circles.py $(SOURCES:%.c=build/lint/%.o)

format:
	clang-format -i $(C_FILES)
	black --quiet --line-length 100 tests
	$(ESLINT) --fix data/web/*.js data/web/build/*.js
	shfmt --write $(SCRIPTS)

TELLERS := notify notify_privately refuse sentence_add sentence_wrap story_add error_sentence output_tell transfer_refuse
# xgettext warns of each template that may be empty.
GATHER := 2>/dev/null xgettext --from-code=UTF-8 --add-location=file --no-wrap --output=- --keyword=
HEADLESS := sed '1,/^$$/d'
WORDED := $(filter-out tests/% src/import/%,$(C_FILES))
# Prints the template, whose three parts are sentences, typed words and the page's texts.
TEMPLATE = { \
	printf 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'; \
	$(GATHER) --keyword=N_ --keyword=NC_:1c,2 --keyword=arg_in:1c,2 --keyword=translate --keyword=guild_log:3 --keyword=guild_tell:3 \
		$(TELLERS:%=--keyword=%:2) $(WORDED) | $(HEADLESS); echo; \
	$(GATHER) --keyword=TYPED_ $(patsubst %,--keyword=word_%:2,means after skip find) $(WORDED) \
		| $(HEADLESS) | sed 's/^msgid /msgctxt "command"\n&/'; echo; \
	$(GATHER) --keyword=t data/web/*.js | $(HEADLESS) | sed 's/^msgid /msgctxt "page"\n&/'; \
	} | sed '/^\#,/d' | msguniq --no-wrap
pot:
	@$(TEMPLATE) > data/server.pot

bench:
	@$(MAKE) $(PARALLEL) build/mudkiln build/bench-floor build/bench-load build/bench-slow-disk.so
	@python3 tests/bench/bench.py

economy:
	@$(MAKE) $(PARALLEL) build/bench-economy
	@build/bench-economy $(ECONOMY_SEED) $(ECONOMY_HOURS)

fuzz:
	@$(MAKE) $(PARALLEL) build/fuzzer
	@python3 tests/fuzz/fuzz.py $(FUZZ_SECONDS) $(FUZZ_TARGETS)

soak:
	@$(MAKE) $(PARALLEL) build/mudkiln-sanitized build/unit-tests
	SOAK_MINUTES=30 CK_RUN_SUITE=soak CK_FORK=no build/unit-tests
	for seed in $$(seq 12); do CRASH_SEED=$$seed python3 tests/run.py test_crash || exit; done

coverage:
	rm -rf build/sanitized
	@$(MAKE) --no-print-directory test SANITIZE="$(SANITIZE) --coverage"
	@gcov --no-output --relative-only $(SOURCES:%.c=build/sanitized/%.o) 2>&1 | tail -n 1
	@rm -rf build/sanitized

ROOT = $(DESTDIR)$(PREFIX)
SETTINGS = $(DESTDIR)$(SYSCONFDIR)/mudkiln/mudkiln.conf
# Installs the first file as the second, with its @NAMES@ filled in.
fill = sed -e 's|@PREFIX@|$(PREFIX)|g; s|@SYSCONFDIR@|$(SYSCONFDIR)|g; s|@VERSION@|$(VERSION)|g' \
	-e '/@SANDBOX@/{r data/service/sandbox' -e 'd}' $(1) | install -D -m 644 /dev/stdin $(2)

install: all
	install -D -t $(ROOT)/bin build/mudkiln
	install -D -m 644 -t $(ROOT)/share/mudkiln/areas areas/*.json areas/*.po
	install -D -m 644 -t $(ROOT)/share/mudkiln/data data/*.json data/*.po data/server.pot
	for family in data/families/*; do \
		install -D -m 644 -t $(ROOT)/share/mudkiln/$$family $$family/* || exit; done
	install -D -m 644 -t $(ROOT)/share/mudkiln/data/web $(wildcard $(addprefix data/web/*.,html css js svg lua))
	install -D -m 644 -t $(ROOT)/share/mudkiln/data/web/build $(wildcard $(addprefix data/web/build/*.,html css js))
	cp -RP data/web/build/lib $(ROOT)/share/mudkiln/data/web/build
	install -D -m 644 -t $(ROOT)/share/mudkiln/data/web/sounds data/web/sounds/*
	install -D -m 644 -t $(ROOT)/share/doc/mudkiln README.md LICENSE data/service/mudkiln.conf
	install -D -m 644 -t $(ROOT)/share/doc/mudkiln/docs docs/*.md docs/*.png
	install -D -m 644 -t $(ROOT)/share/doc/mudkiln/docs/tiled docs/tiled/*
	install -D -m 644 data/service/sysusers.conf $(ROOT)/lib/sysusers.d/mudkiln.conf
	@$(call fill,docs/mudkiln.1,$(ROOT)/share/man/man1/mudkiln.1)
	install -D -m 644 data/service/completion.bash $(ROOT)/share/bash-completion/completions/mudkiln
	@for unit in $(notdir $(wildcard $(addprefix data/service/*.,service socket timer))); do \
		$(call fill,data/service/$$unit,$(ROOT)/lib/systemd/system/$$unit) || exit; done
	[ -e $(SETTINGS) ] || install -D -m 644 data/service/mudkiln.conf $(SETTINGS)

deb: all
	rm -rf build/deb
	mkdir -p build/deb/source
	cp -R data/service/debian build/deb/source
	cd build/deb/source && MAKEFLAGS= DEB_BUILD_OPTIONS=noautodbgsym dpkg-buildpackage --build=binary --no-sign --no-check-builddeps
	cp build/deb/mudkiln_$(VERSION)_*.deb build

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

build/fuzzer: $(patsubst %.c,build/fuzz/%.o,tests/fuzz/main.c $(TARGET_SOURCES))
	@echo "link    $@"
	@clang $(SANITIZE) -fsanitize=fuzzer -o $@ $^ $(LINK)

build/bench-economy: $(ECONOMY_SOURCES:%.c=build/release/%.o)
	@echo "link    $@"
	@$(CC) $(CFLAGS) -o $@ $^ $(LINK)

build/bench-slow-disk.so: tests/bench/slow_disk.c Makefile
	@mkdir -p $(@D)
	@$(CC) $(COMPILE) $(CFLAGS) -shared -fPIC -o $@ $<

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

build/fuzz/%.o: %.c Makefile
	@mkdir -p $(@D)
	@echo "compile $<"
	@clang $(COMPILE) $(SANITIZE) -w -fsanitize=fuzzer-no-link -MMD -MP -c -o $@ $<

tidy: $(patsubst %.c,build/lint/%.o,$(filter %.c,$(C_FILES)))

build/lint/%.o: %.c .clang-tidy Makefile
	@mkdir -p $(@D)
	@echo "lint    $<"
	@clang-tidy --quiet $< -- $(COMPILE) -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_STEPS)
	@$(CC) $(COMPILE) $(CFLAGS) -fno-lto -g0 -Werror -MMD -MP -c -o $@ $<

-include $(shell find build -type f -name '*.d' 2>/dev/null)
