WEND := .build/release/wend

# Homebrew keeps libarchive out of the usual search path.
ifeq ($(shell uname),Darwin)
export PKG_CONFIG_PATH := $(shell brew --prefix)/opt/libarchive/lib/pkgconfig:$(PKG_CONFIG_PATH)
endif

.PHONY: build packages demo test

build: packages
	swift build -c release --product wend --static-swift-stdlib

packages:
	@Tools/install-packages

demo: build
	$(WEND) inspect Samples/takeout.zip
	$(WEND) convert Samples/takeout.zip -o demo/history.gpx --force
	$(WEND) journal Samples/takeout.zip -o demo/vault
	@echo "Open demo/vault in Obsidian."
	@echo "Open demo/history.gpx in any GPX viewer."

test: packages
	swift test -Xswiftc -warnings-as-errors
