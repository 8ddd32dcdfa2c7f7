until: 2m
cluster:
  nodes:
  - {name: gpu, count: 209, memory: 128Gi, vcores: 48, gpus: 4}
  - {name: cpu, count: 2, memory: 64Gi, vcores: 16}
  - {name: old, count: 1, memory: 96Gi, vcores: 30, gpus: 1}
scheduler:
  policy: volcano
  queues:
    a:
      weight: 1
      deserved: {memory: 2697Gi, vcores: 1009, gpus: 83}
      guarantee: {memory: 2697Gi, vcores: 1009, gpus: 83}
      priority: 1
    b:
      weight: 1
      capability: {memory: 13488Gi, vcores: 5047, gpus: 418}
    c: {weight: 1}
    d: {weight: 2}
  volcano: {period: 2s}
apps:
- name: app0
  submit: 25470ms
  am: none
  priority: 5
  stages:
  - {name: helper, count: 3, memory: 32Gi, vcores: 6, gpus: 2, duration: 38970ms}
  - {name: worker, count: 13, memory: 12Gi, vcores: 2, gpus: 1, duration: 38949ms}
- name: app1
  submit: 41765ms
  am: none
  queue: b
  gang: true
  stages:
  - {name: worker, count: 20, memory: 16Gi, vcores: 3, gpus: 1, duration: 5192ms}
- name: app2
  submit: 19787ms
  am: none
  queue: d
  priority: 5
  gang: true
  stages:
  - {name: worker, count: 40, memory: 24Gi, vcores: 6, gpus: 2, duration: 18827ms}
- name: app3
  submit: 36829ms
  am: none
  queue: b
  gang: true
  stages:
  - {name: worker, count: 21, memory: 8Gi, vcores: 2, gpus: 1, duration: 8807ms}
- name: app4
  submit: 26930ms
  am: none
  queue: a
  stages:
  - {name: worker, count: 23, memory: 2Gi, vcores: 1, gpus: 1, duration: 29957ms}
- name: app5
  submit: 24788ms
  am: none
  queue: b
  gang: true
  stages:
  - {name: worker, count: 39, memory: 8Gi, vcores: 3, duration: 19837ms}
- name: app6
  submit: 32688ms
  am: none
  queue: c
  gang: true
  min-available: 11
  stages:
  - {name: worker, count: 78, memory: 12Gi, vcores: 3, duration: 10682ms, priority: 0}
  - {name: helper, count: 3, memory: 4Gi, vcores: 3, gpus: 1, duration: 15004ms}
- name: app7
  submit: 2424ms
  am: none
  gang: true
  stages:
  - {name: worker, count: 24, memory: 8Gi, vcores: 6, gpus: 2, duration: 17474ms}
- name: app8
  submit: 31492ms
  am: none
  queue: a
  stages:
  - {name: worker, count: 85, memory: 4Gi, vcores: 2, gpus: 2, duration: 10318ms}
- name: app9
  submit: 17779ms
  am: none
  queue: c
  gang: true
  stages:
  - {name: worker, count: 76, memory: 16Gi, vcores: 4, gpus: 2, duration: 31822ms}
  - name: last
    count: 40
    memory: 16Gi
    vcores: 3
    duration: 32406ms
    after: [worker]
- name: app10
  submit: 24862ms
  am: none
  queue: a
  priority: 5
  stages:
  - {name: worker, count: 45, memory: 12Gi, vcores: 3, gpus: 1, duration: 32531ms}
- name: app11
  submit: 40327ms
  am: none
  queue: d
  stages:
  - {name: worker, count: 30, memory: 4Gi, vcores: 3, duration: 6742ms}
- name: app12
  submit: 29409ms
  am: none
  queue: a
  gang: true
  min-available: 24
  stages:
  - {name: worker, count: 54, memory: 8Gi, vcores: 8, gpus: 2, duration: 28418ms}
- name: app13
  submit: 18446ms
  am: none
  queue: b
  gang: true
  stages:
  - {name: worker, count: 46, memory: 16Gi, vcores: 12, gpus: 2, duration: 31405ms}
- name: app14
  submit: 1285ms
  am: none
  queue: b
  gang: true
  stages:
  - {name: worker, count: 37, memory: 4Gi, vcores: 2, gpus: 1, duration: 27889ms}
