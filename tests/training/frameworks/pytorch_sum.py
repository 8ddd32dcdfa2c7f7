"""Sums rank + 1 over all tasks, which find each other through the environment alone."""

import torch
import torch.distributed as dist

dist.init_process_group("gloo")
value = torch.tensor([dist.get_rank() + 1])
dist.all_reduce(value)
print("sum", value.item())
dist.destroy_process_group()
