# The program and its manual are all that is installed: the patterns are built in.

MANUALS := $(wildcard man/*.[1-9])
installed_manual = "$(DESTDIR)$(MANDIR)/man$(subst .,,$(suffix $(1)))/$(notdir $(1))"

define install_manual
	install -d "$$(dirname $(call installed_manual,$(1)))"
	install -m 644 $(1) $(call installed_manual,$(1))

endef

.PHONY: install uninstall

install: $(BUILD)/tlife
	install -d "$(DESTDIR)$(BINDIR)"
	install -m 755 $< "$(DESTDIR)$(BINDIR)/tlife"
	$(foreach page,$(MANUALS),$(call install_manual,$(page)))

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/tlife" $(foreach page,$(MANUALS),$(call installed_manual,$(page)))
