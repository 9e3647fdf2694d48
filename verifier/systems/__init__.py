"""A staking system on any bet that we can price, for the page, the command and the API alike."""
