"use strict";(()=>{for(let e of document.querySelectorAll("[data-print]"))e.hidden=!1,e.addEventListener("click",()=>{print()});})();
