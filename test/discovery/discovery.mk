# `make test-lan` announces, finds and joins games between two network namespaces.

.PHONY: test-lan

# The script's status is 77 once it has said that it is skipped.
test-lan: $(BUILD)/tlife
	@test/discovery/lan.sh $(BUILD) || [ $$? = 77 ]

test-discovery: $(BUILD)/tlife
$(BUILD)/test/discovery/%.o: FOLDER_FLAGS = $(TEST_FLAGS) $(DISCOVERY_FLAGS)
$(call objects_in,discovery): $(BUILD)/discovery-flags
