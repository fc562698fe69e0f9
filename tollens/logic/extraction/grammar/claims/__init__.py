"""From words to claims that are affirmed or denied, and from claims to mentions and their keys."""
