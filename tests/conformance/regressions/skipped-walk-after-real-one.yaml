# The walks of the default partition that are skipped come after the real ones of a shared label, so their limit stands.
until: 5m
cluster:
  shared-labels: [x]
  nodes:
  - {name: big, count: 2, vcores: 16, memory: 22Gi}
  - {count: 2}
  - {memory: 12Gi, label: x}
scheduler:
  queues:
    q0: {capacity: 23, accessible-node-labels.x.capacity: 23}
    q1: {capacity: 22, accessible-node-labels.x.capacity: 22}
    q2: {capacity: 55, accessible-node-labels.x.capacity: 55}
apps:
- {name: a2, queue: q1, user: u2, submit: 25750ms}
- name: a11
  queue: q1
  submit: 20250ms
  stages:
  - {name: s0, duration: 32, memory: 6Gi}
  - {count: 4, duration: 15, memory: 3Gi}
