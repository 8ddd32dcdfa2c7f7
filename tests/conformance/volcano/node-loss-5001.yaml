until: 5m
cluster:
  nodes:
  - {name: gpu, count: 3, memory: 128Gi, vcores: 48, gpus: 8}
  - {name: lab, count: 2, memory: 128Gi, vcores: 32, gpus: 8, label: x}
  shared-labels: [x]
scheduler:
  policy: volcano
  queues:
    a: {weight: 2}
    b:
      weight: 1
      capability: {gpus: 20}
      priority: 2
    c:
      weight: 1
      capability: {memory: 320Gi, vcores: 104, gpus: 20}
  volcano: {period: 3s}
apps:
- name: app0
  submit: 22893ms
  am: none
  queue: a
  priority: 2
  gang: true
  stages:
  - {name: worker, count: 1, memory: 2Gi, vcores: 4, duration: 29975ms}
- name: app1
  submit: 62936ms
  am: none
  queue: b
  stages:
  - {name: helper, count: 2, memory: 4Gi, vcores: 2, duration: 40964ms}
  - {name: worker, count: 6, memory: 16Gi, vcores: 2, gpus: 1, duration: 43806ms}
- name: app2
  submit: 6158ms
  am: none
  queue: b
  gang: true
  min-available: 5
  stages:
  - {name: worker, count: 9, memory: 32Gi, vcores: 8, gpus: 2, duration: 40126ms}
  - name: last
    count: 8
    memory: 4Gi
    vcores: 6
    duration: 24833ms
    after: [worker]
- name: app3
  submit: 65231ms
  am: none
  queue: a
  priority: 10
  stages:
  - {name: helper, count: 2, memory: 2Gi, vcores: 6, duration: 62799ms}
  - {name: worker, count: 4, memory: 8Gi, vcores: 4, gpus: 4, duration: 9624ms, priority: 0}
- name: app4
  submit: 42207ms
  am: none
  queue: b
  label: x
  gang: true
  min-available: 2
  stages:
  - {name: helper, count: 1, memory: 16Gi, vcores: 6, gpus: 2, duration: 32285ms, priority: 0}
  - {name: worker, count: 1, memory: 8Gi, vcores: 12, gpus: 2, duration: 17077ms}
- name: app5
  submit: 25854ms
  am: none
  queue: a
  priority: 2
  label: x
  stages:
  - {name: worker, count: 2, memory: 12Gi, vcores: 6, duration: 45883ms}
  - {name: helper, count: 3, memory: 32Gi, vcores: 8, gpus: 2, duration: 23517ms}
- name: app6
  submit: 7611ms
  am: none
  gang: true
  stages:
  - {name: worker, count: 8, memory: 2Gi, vcores: 4, duration: 83018ms}
  - name: last
    count: 5
    memory: 4Gi
    vcores: 12
    gpus: 2
    duration: 46144ms
    after: [worker]
- name: app7
  submit: 25402ms
  am: none
  queue: a
  priority: 10
  stages:
  - {name: worker, count: 5, memory: 12Gi, vcores: 1, duration: 8065ms}
- name: app8
  submit: 7685ms
  am: none
  priority: 2
  gang: true
  min-available: 2
  stages:
  - {name: worker, count: 4, memory: 2Gi, vcores: 1, gpus: 1, duration: 84524ms}
- name: app9
  submit: 66745ms
  am: none
  queue: c
  label: x
  gang: true
  min-available: 5
  stages:
  - {name: worker, count: 5, memory: 8Gi, vcores: 2, gpus: 2, duration: 26304ms}
- name: app10
  submit: 51567ms
  am: none
  queue: c
  label: x
  gang: true
  min-available: 5
  stages:
  - {name: worker, count: 9, memory: 8Gi, vcores: 6, duration: 46933ms}
- name: app11
  submit: 98743ms
  am: none
  priority: 10
  label: x
  gang: true
  min-available: 2
  stages:
  - {name: helper, count: 2, memory: 4Gi, vcores: 6, gpus: 2, duration: 56742ms}
  - {name: worker, count: 5, memory: 12Gi, vcores: 1, gpus: 1, duration: 73349ms}
- name: app12
  submit: 77648ms
  am: none
  queue: c
  label: x
  gang: true
  stages:
  - {name: worker, count: 5, memory: 8Gi, vcores: 6, gpus: 2, duration: 90565ms}
- name: app13
  submit: 22446ms
  am: none
  queue: c
  stages:
  - {name: worker, count: 3, memory: 64Gi, vcores: 12, gpus: 4, duration: 32554ms}
- name: app14
  submit: 41354ms
  am: none
  stages:
  - {name: worker, count: 4, memory: 12Gi, vcores: 2, gpus: 1, duration: 57961ms}
events:
- {at: 63, remove-node: lab-0}
- {at: 64, remove-node: gpu-0}
- at: 65
  add-node: {name: spare, count: 2, memory: 128Gi, vcores: 32, gpus: 4}
- {at: 66, kill-app: app8}
- at: 113
  add-node: {name: gpu-0, memory: 128Gi, vcores: 48, gpus: 8}
