package tui

import utilruntime "k8s.io/apimachinery/pkg/util/runtime"

var restoreOnPanic = func() { utilruntime.HandleCrash() }
