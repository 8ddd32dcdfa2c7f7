# An app that is in both a queue's and a user's list of held apps can stay counted for good, until nothing runs.
until: 10m
cluster: {nodes: [{name: n, count: 20, memory: 64Gi, vcores: 32}]}
scheduler:
  properties:
    yarn.scheduler.capacity.maximum-applications: 10000000
    yarn.scheduler.capacity.root.max-parallel-apps: 10
    yarn.scheduler.capacity.user.max-parallel-apps: 2
  queues: {a: {capacity: 50}, b: {capacity: 50}}
apps:
  - {name: a0, queue: a, user: u0, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a1, queue: b, user: u1, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a2, queue: a, user: u2, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a3, queue: b, user: u3, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a4, queue: a, user: u4, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a5, queue: b, user: u0, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a6, queue: a, user: u1, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a7, queue: b, user: u2, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a8, queue: a, user: u3, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a9, queue: b, user: u4, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a10, queue: a, user: u0, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a11, queue: b, user: u1, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a12, queue: a, user: u2, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a13, queue: b, user: u3, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a14, queue: a, user: u4, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a15, queue: b, user: u0, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a16, queue: a, user: u1, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a17, queue: b, user: u2, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a18, queue: a, user: u3, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a19, queue: b, user: u4, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a20, queue: a, user: u0, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a21, queue: b, user: u1, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a22, queue: a, user: u2, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a23, queue: b, user: u3, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a24, queue: a, user: u4, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a25, queue: b, user: u0, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a26, queue: a, user: u1, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a27, queue: b, user: u2, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a28, queue: a, user: u3, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a29, queue: b, user: u4, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a30, queue: a, user: u0, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a31, queue: b, user: u1, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a32, queue: a, user: u2, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a33, queue: b, user: u3, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a34, queue: a, user: u4, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a35, queue: b, user: u0, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a36, queue: a, user: u1, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a37, queue: b, user: u2, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a38, queue: a, user: u3, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a39, queue: b, user: u4, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a40, queue: a, user: u0, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a41, queue: b, user: u1, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a42, queue: a, user: u2, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a43, queue: b, user: u3, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a44, queue: a, user: u4, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a45, queue: b, user: u0, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a46, queue: a, user: u1, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a47, queue: b, user: u2, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a48, queue: a, user: u3, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a49, queue: b, user: u4, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a50, queue: a, user: u0, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a51, queue: b, user: u1, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a52, queue: a, user: u2, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a53, queue: b, user: u3, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a54, queue: a, user: u4, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a55, queue: b, user: u0, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a56, queue: a, user: u1, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a57, queue: b, user: u2, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a58, queue: a, user: u3, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
  - {name: a59, queue: b, user: u4, submit: 0ms, stages: [{count: 4, memory: 4Gi, duration: 30}]}
