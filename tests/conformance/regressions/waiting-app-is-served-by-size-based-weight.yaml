until: 134
cluster:
  nodes:
  - {name: big, count: 1, memory: 16Gi, vcores: 16}
scheduler:
  calculator: memory
  queues:
    a: {capacity: 18, ordering-policy: fair, ordering-policy.fair.enable-size-based-weight: true}
    b: {capacity: 13}
    c: {capacity: 52}
    d: {capacity: 17}
  properties: {}
apps:
- name: app1
  queue: root.a
  submit: 81533ms
  stages:
  - {name: s0, count: 1, memory: 2Gi, vcores: 1, duration: 36}
- name: app4
  queue: root.a
  submit: 113927ms
  am: none
  stages:
  - {name: s0, count: 1, memory: 1Gi, vcores: 3, duration: 32}
