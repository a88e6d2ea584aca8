version: 1
id: pod-cause
title: Pod
