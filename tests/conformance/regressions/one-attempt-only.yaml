until: 45
cluster:
  nodes:
  - {name: big, count: 1, memory: 8Gi, vcores: 4}
  - {name: mid, count: 1, memory: 12Gi, vcores: 16}
scheduler:
  calculator: dominant
  queues:
    a:
      capacity: 16
      queues:
        a1: {capacity: 55}
        a2: {capacity: 45}
    b:
      capacity: 4
      queues:
        b1: {capacity: 50}
        b2:
          capacity: 50
          queues:
            b21: {capacity: 15}
            b22: {capacity: 80}
            b23: {capacity: 5}
    c: {capacity: 22}
    d: {capacity: 58}
  properties: {yarn.resourcemanager.am.max-attempts: 1}
apps:
- name: app1
  queue: c
  stages:
  - {name: s0, count: 1, memory: 1Gi, vcores: 1, duration: 33}
events:
- {at: 33, remove-node: big-0}
