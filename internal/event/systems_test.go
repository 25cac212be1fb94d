package event_test

import _ "github.com/drawhall/drawhall/internal/stages" // declares the systems
