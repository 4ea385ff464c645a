"""Training the context model. Only this package imports PyTorch."""
