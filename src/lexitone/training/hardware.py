"""Where PyTorch computes, and in which precision."""

import torch


def device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def working_type() -> torch.dtype:
    """bfloat16 is several times as fast where the hardware has it, and far slower where it is emulated."""
    if device().type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float32
    return torch.bfloat16 if device().type == "cpu" and torch.cpu._is_avx512_bf16_supported() else torch.float32
