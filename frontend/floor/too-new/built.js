window.a?.b;
