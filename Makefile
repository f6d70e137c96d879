PREFIX ?= /usr/local
SECONDS_EACH ?= 60
WEND := .build/release/wend
SHARE = $(DESTDIR)$(PREFIX)/share

ifeq ($(shell uname),Darwin)
# Homebrew keeps libarchive out of the usual search path.
export PKG_CONFIG_PATH := $(shell brew --prefix)/opt/libarchive/lib/pkgconfig:$(PKG_CONFIG_PATH)
# libmicrohttpd is loaded and not linked, so only its header is looked for.
export CPATH := $(shell brew --prefix)/opt/libmicrohttpd/include$(if $(CPATH),:$(CPATH))
else
# The binary then runs where there is no Swift.
LINKING := --static-swift-stdlib
endif

.PHONY: build built packages demo test install uninstall deb dist bench fuzz

build: packages
	swift build -c release --product wend $(LINKING)
	@touch $(WEND).built

packages:
	@Tools/install-packages

demo: build
	$(WEND) inspect Samples/takeout.zip
	$(WEND) convert Samples/takeout.zip -o demo/history.gpx --force
	$(WEND) journal Samples/takeout.zip -o demo/vault
	$(WEND) map Samples/takeout.zip -o demo/map.html --force
	@echo
	@echo "Open demo/history.gpx in a GPX viewer, demo/vault in Obsidian, and demo/map.html in a browser."
	@echo "To see, search and correct the sample in your browser, run: $(WEND) open Samples/takeout.zip"

test: packages
	swift test -Xswiftc -warnings-as-errors

# sudo has a PATH of its own, which usually lacks Swift. So it installs what the user has built.
built:
	@[ -f $(WEND).built ] && [ -z "$$(find Package.swift Sources Templates -type f -newer $(WEND).built | head -n 1)" ] || \
		{ echo 'Run `make` as yourself first, and then `sudo make install`.' >&2; exit 1; }

install: $(if $(and $(SUDO_USER),$(if $(shell command -v swift),,missing)),built,build)
	install -d "$(DESTDIR)$(PREFIX)/bin" "$(SHARE)/man/man1" "$(SHARE)/doc/wend" \
		"$(SHARE)/bash-completion/completions" "$(SHARE)/zsh/site-functions" "$(SHARE)/fish/vendor_completions.d"
	install -s $(WEND) "$(DESTDIR)$(PREFIX)/bin/wend"
	install -m 644 LICENSE NOTICE "$(SHARE)/doc/wend"
	$(WEND) help --man >"$(SHARE)/man/man1/wend.1"
	$(WEND) completions bash >"$(SHARE)/bash-completion/completions/wend"
	$(WEND) completions zsh >"$(SHARE)/zsh/site-functions/_wend"
	$(WEND) completions fish >"$(SHARE)/fish/vendor_completions.d/wend.fish"
	install -d "$(SHARE)/systemd/user"
	sed 's|/usr/bin/wend|$(PREFIX)/bin/wend|' Tools/wend-receive.service >"$(SHARE)/systemd/user/wend-receive.service"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/wend" "$(SHARE)/man/man1/wend.1" "$(SHARE)/doc/wend/LICENSE" "$(SHARE)/doc/wend/NOTICE" \
		"$(SHARE)/bash-completion/completions/wend" "$(SHARE)/zsh/site-functions/_wend" \
		"$(SHARE)/fish/vendor_completions.d/wend.fish" "$(SHARE)/systemd/user/wend-receive.service"

deb:
	@Tools/install-packages dpkg-dev
	rm -rf .build/deb
	umask 022 && $(MAKE) install PREFIX=/usr DESTDIR=.build/deb
	Tools/make-deb .build/deb

dist:
	@command -v apt-get >/dev/null || { echo '`make dist` bundles the libraries of Debian, and so runs only there.' >&2; exit 1; }
	@Tools/install-packages binutils patchelf python3-wheel
	rm -rf .build/dist
	umask 022 && $(MAKE) install PREFIX=/usr DESTDIR=.build/dist
	Tools/dist/pack .build/dist dist

bench: build
	@Tools/install-packages python3 python3-pip tzdata time g++ libsimdjson-dev libimage-exiftool-perl gpsbabel gdal-bin libxml2-utils \
		curl chromium
	Tools/bench/bench.py $(WEND) $(JOBS)

fuzz: packages
	Tools/fuzz $(SECONDS_EACH) $(TARGETS)
