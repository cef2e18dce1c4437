#1
Keep the globals~
2 c 100
xnever~
* A room keeps variables only if it has a trigger.
~
$~
